"""Evennia's `channel`, with players' words sent as they were typed."""

import re
from functools import partial
from typing import Any

from evennia.commands.default.comms import CmdChannel
from evennia.utils import logger
from twisted.internet import reactor

from lamush.combat.refusal import Refusal
from lamush.combat.words import fold
from lamush.delivery.wire import send
from lamush.game.commands.refusing import shown, worded
from lamush.render.text.spans import Line, joined
from lamush.render.text.typed import printable

_HISTORY = 20
# On a MUX, each of these after a channel's alias is a command and not something to say.
_SWITCHES = {"on": "unmute", "off": "mute", "who": "who", "last": "history"}
_HELP = """
    Everyone is on the Public channel, for which pub is short:

      pub <words>
      pub :<action>
      pub off, pub on, pub who, pub last
"""


class Channel(CmdChannel):
    __doc__ = f"{_HELP}{CmdChannel.__doc__}"

    def msg_channel(self, channel: Any, message: str, **_: Any) -> None:
        speaker = self.account
        if switch := _SWITCHES.get(re.sub(r"^last \d+$", "last", fold(message))):
            self.execute_cmd(f"{self.key}/{switch} {channel.key}")
            return
        try:
            if not channel.access(speaker, "send"):
                raise Refusal(f"You may not speak on {channel.key}.")
            typed = printable(worded(message, f"{channel.key.lower()} <words>"))
        except Refusal as refusal:
            send(speaker, str(refusal))
            return
        posed = typed[0] in ":;" and typed[1:2].strip()
        gap = " " if typed[0] == ":" else ""
        said = gap + typed[1:] if posed else f": {typed}"
        line = Line(f"[{channel.key}] {speaker.key}", shown(said))
        muted = channel.mutelist
        for listener in channel.subscriptions.online():
            if listener not in muted:
                send(listener, line)
        channel.at_post_msg(speaker.key + said)

    def get_channel_history(self, channel: Any, start_index: int = 0) -> None:
        reader, session = self.caller, self.session

        def show(lines: list[str]) -> None:
            said = [shown(line.split("[-]", 1)[-1].strip()) for line in lines if line.strip()]
            send(reader, joined("\n", said or ["Nothing has been said."]), session=session)

        # Evennia calls back on the thread that read the file, and only the game's may send.
        hand_over = partial(reactor.callFromThread, show)
        logger.tail_log_file(channel.get_log_filename(), start_index, _HISTORY, callback=hand_over)
