"""The programs that pools can be exported to. The command line imports this, so it stays light."""

from enum import StrEnum


class Target(StrEnum):
    WEB = "web"
    MOODLE = "moodle"
    CANVAS = "canvas"
    ANKI = "anki"


# These programs recognize a file by its extension. The usual one comes first.
EXTENSIONS = {
    Target.WEB: (".html", ".htm"),
    Target.MOODLE: (".xml",),
    Target.CANVAS: (".zip",),
    Target.ANKI: (".apkg",),
}
