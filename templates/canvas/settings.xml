<?xml version="1.0" encoding="UTF-8"?>
{# The solution refers to options by letter, so they must not be shuffled. #}
<quiz identifier="{{ id }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ title | xml }}</title>
<quiz_type>assignment</quiz_type>
<points_possible>{{ points }}</points_possible>
<shuffle_answers>false</shuffle_answers>
<allowed_attempts>1</allowed_attempts>
<available>false</available>
</quiz>
