"""Saying, posing and emitting.

Evennia's own versions pass players' text through `msg_contents`, which raises on a brace and
runs `$functions()`. These send it to each listener exactly as it was typed.
"""

from typing import Any

from evennia.commands.command import Command

from lamush.combat import limits
from lamush.delivery.wire import send
from lamush.render.typed import paragraphs


class Speech(Command):
    """Free text, shown to the room."""

    # A word needs a space after it, as in `say hi`. A mark does not, as in `"hi`.
    arg_regex = None
    help_category = "Talking"
    usage: str

    def match(self, cmdname: str, include_prefixes: bool = True) -> tuple[str | None, str | None]:
        name, raw_name = super().match(cmdname, include_prefixes)
        if name and name[-1].isalpha() and cmdname[len(name) :][:1].strip():
            return None, None
        return name, raw_name

    def func(self) -> None:
        typed = self.args.strip()
        text = paragraphs(typed)
        if len(typed) > limits.TEXT:
            refusal = f"That is {len(typed):,} characters, and the limit is {limits.TEXT:,}."
            send(self.session or self.caller, f"{refusal} Send it in parts.")
        elif not text.strip():
            send(self.session or self.caller, f"Some text must follow. Type: {self.usage}")
        else:
            self.deliver(text)

    def deliver(self, text: str) -> None:
        room = self.caller.location
        for listener in room.contents if room else [self.caller]:
            send(listener, self.line(text, listener))

    def line(self, text: str, listener: Any) -> str:
        """What `listener` reads."""
        return text

    def speaker(self, listener: Any) -> str:
        return str(self.caller.get_display_name(listener))

    def posed(self, text: str, listener: Any, *, joined: bool) -> str:
        gap = "" if joined or text.startswith(("'", "\u2019", ",")) else " "
        return f"{self.speaker(listener)}{gap}{text}"


class Say(Speech):
    """
    Say something to the room.

    Usage:
      say <words>
      "<words>

    %r starts a new line and %t indents.
    """

    key = "say"
    aliases = ['"', "'", "\u201c"]
    usage = "say <words>"

    def line(self, text: str, listener: Any) -> str:
        if self.cmdstring in ('"', "\u201c") and text.count('"') + text.count("\u201d") == 1:
            text = text.rstrip('"\u201d')  # the player closed the quote that is the command
        if listener == self.caller:
            return f'You say, "{text}"'
        return f'{self.speaker(listener)} says, "{text}"'


class Pose(Speech):
    """
    Show the room what you do.

    Usage:
      pose <action>
      :<action>      :grins.        gives  Mara grins.
      ;<action>      ;'s eyes burn. gives  Mara's eyes burn.

    %r starts a new line and %t indents.
    """

    key = "pose"
    aliases = [":", ";", "emote"]
    usage = "pose <action>"

    def line(self, text: str, listener: Any) -> str:
        return self.posed(text, listener, joined=self.cmdstring == ";")


class Emit(Speech):
    """
    Show the room some text, without your name before it.

    Usage:
      @emit <text>

    %r starts a new line and %t indents. Since anyone can emit anything, check
    a result that you doubt with +verify.
    """

    key = "@emit"
    aliases = ["emit"]
    usage = "@emit <text>"


class Ooc(Speech):
    """
    Speak or pose to the room, out of character.

    Usage:
      ooc <words>
      ooc :<action>
      ooc ;<action>
    """

    key = "ooc"
    usage = "ooc <words>"

    def line(self, text: str, listener: Any) -> str:
        if text[0] in ":;" and text[1:2].strip():
            return f"<OOC> {self.posed(text[1:], listener, joined=text[0] == ';')}"
        return f'<OOC> {self.speaker(listener)} says, "{text}"'


class Think(Speech):
    """
    Show some text to yourself alone, to see how a pose will look.

    Usage:
      think <text>

    %r starts a new line and %t indents.
    """

    key = "think"
    usage = "think <text>"

    def deliver(self, text: str) -> None:
        send(self.session or self.caller, text)
