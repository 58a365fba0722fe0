"""A fight's log as a file: plain text, or Markdown in which every line reads as it was typed."""

import re

from lamush.render import layout
from lamush.render.telling import DETAIL
from lamush.web.chronicle import Chronicle, Happening

_WIDTH = 78
# What could start emphasis, a tag, a link, a table, a formula or a wiki's template anywhere;
# then what GitHub's dialect would link or turn into an emoji; then what could start a block.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#${}@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def text(story: Chronicle) -> str:
    lines = [story.fight.title, _about(story)]
    for part in story.rounds:
        lines += ["", f"{story.round_word.title()} {part.number}"]
        for each in part.happenings:
            lines += [f"{_marks(each)}{each.first}", *(DETAIL + line for line in each.details)]
    lines += ["", "Health at the end"]
    lines += [f"{track.name}: {track.words[-1]}" for track in story.tracks]
    return layout.wrapped(lines, _WIDTH) + "\n"


def markdown(story: Chronicle) -> str:
    lines = [f"# {_inert(story.fight.title)}", "", _about(story)]
    for part in story.rounds:
        lines += ["", f"## {story.round_word.title()} {part.number}", ""]
        for each in part.happenings:
            marks = f"**{_inert(_marks(each))}** " if _marks(each) else ""
            # Two spaces at the end of a line keep the break.
            lines.append(f"- {marks}" + "  \n  ".join(map(_inert, [each.first, *each.details])))
    if story.tracks:
        lines += ["", f"## Health after each {story.round_word}", "", *_table(story)]
    return "\n".join(lines) + "\n"


def _about(story: Chronicle) -> str:
    fight = story.fight
    return f"Fight {fight.id}, begun {fight.started:%Y-%m-%d %H:%M} UTC."


def _marks(happening: Happening) -> str:
    return f"#{happening.number} " * bool(happening.number) + "[struck] " * happening.struck


def _table(story: Chronicle) -> list[str]:
    rows = [
        ["Fighter", *story.moments],
        ["---"] * (1 + len(story.moments)),
        *([_inert(track.name), *track.words] for track in story.tracks),
    ]
    return [f"| {' | '.join(row)} |" for row in rows]


def _inert(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line.strip()))
