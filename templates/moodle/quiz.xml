{% macro html(tag, text) %}
<{{ tag }} format="html">
<text><![CDATA[{{ text.html | replace("]]>", "]]&gt;") }}]]></text>
{% for name, content in text.files.items() %}
<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
</{{ tag }}>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for path, title, questions in categories %}
<question type="category">
<category><text>{{ path | xml }}</text></category>
<info format="html"><text>{{ title | xml | xml }}</text></info>
</question>
{% for question in questions %}
<question type="{{ "essay" if question.essay_marks else "cloze" }}">
<name><text>{{ question.name | xml }}</text></name>
{{ html("questiontext", question.text) }}
{{ html("generalfeedback", question.solution) }}
{% if question.essay_marks %}
<defaultgrade>{{ question.essay_marks }}</defaultgrade>
<responseformat>editor</responseformat>
<responsefieldlines>10</responsefieldlines>
{{ html("graderinfo", question.solution) }}
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
