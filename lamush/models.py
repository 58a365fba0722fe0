"""The tables. Each `data` column holds JSON in a form that `services/state/formats.py` defines.

No row depends on an Evennia object staying alive: deleting a character, room or weapon only
empties the references to it.
"""

from typing import Any

from django.conf import settings
from django.db import models

FORMAT = 1
"""The version of the JSON that is written now."""


def _reference(to: str, **options: Any) -> Any:
    return models.ForeignKey(
        to, models.SET_NULL, null=True, blank=True, related_name="+", **options
    )


def _object(**options: Any) -> Any:
    return _reference("objects.ObjectDB", **options)


class Stored(models.Model):
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.TextField()

    class Meta:
        abstract = True


class RuleBook(Stored):
    """The rules as they stood when some fight began."""

    digest = models.CharField(max_length=64, unique=True)


class Scene(models.Model):
    """A room's poses, rolls and fights, for as long as it is being logged."""

    title = models.CharField(max_length=255)
    room = _object()
    by_hand = models.BooleanField(default=False)  # a player started it, and no fight
    closes = models.FloatField(null=True)  # when it is due to; empty while a fight is going
    poses = models.PositiveIntegerField(default=0)  # the number of its latest
    shared = models.BooleanField(default=False)
    over = models.BooleanField(default=False)
    # These hold characters' ids and no references, since a deleted one must still be answered for.
    titled_by = models.PositiveBigIntegerField(default=0)  # who typed its title, if anyone did
    agreed = models.JSONField(default=list)  # to its being public
    started = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["room", "over"], name="lamush_scenes_in")]


class Attendance(models.Model):
    """A character who has been at a scene, and was told that it is logged."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="attendance")
    character = _object()
    plays = models.BooleanField(default=False)  # the log holds a pose or a roll of theirs
    out = models.BooleanField(default=False)
    posed = models.PositiveIntegerField(default=0)  # the number of their latest pose
    dropped = models.FloatField(default=0)  # when their link dropped there, until they are back
    missed_after = models.PositiveBigIntegerField(null=True)  # the last step before their recap

    class Meta:
        constraints = [models.UniqueConstraint("scene", "character", name="lamush_one_attendance")]


class Fight(Stored):
    title = models.CharField(max_length=255)
    rulebook = models.ForeignKey(RuleBook, models.PROTECT, related_name="+")
    ruleset = models.CharField(max_length=20)
    room = _object()
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="fights")
    storyteller = _object()
    over = models.BooleanField(default=False, db_index=True)
    serial = models.PositiveIntegerField(default=0)  # of its latest step
    checkpoint = models.TextField(default="")
    started = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["room", "over"], name="lamush_fights_in"),
            models.Index(fields=["storyteller", "over"], name="lamush_fights_told"),
        ]


class Seat(models.Model):
    """A character who has been in a fight or has run it, and so may read its log."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="seats")
    character = models.ForeignKey("objects.ObjectDB", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("fight", "character", name="lamush_one_seat")]


class Sheet(Stored):
    """A character's sheet, or with a controller in place of the character, an NPC's."""

    role = models.CharField(max_length=20)
    name = models.CharField(max_length=255)
    character = models.OneToOneField(
        "objects.ObjectDB", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    controller = _object()
    account = _reference(settings.AUTH_USER_MODEL)
    fight = _reference("Fight")
    fell_in = _object()  # the room where it lies helpless, or where an NPC in no fight is

    def __str__(self) -> str:
        return str(self.name)


class Revision(Stored):
    """One change to a sheet. Its data lists what differed."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    by = models.CharField(max_length=255)
    by_its_player = models.BooleanField(default=False)
    reason = models.TextField(blank=True)


class Review(models.Model):
    """The version of an unapproved sheet that one of the staff was last shown."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    reader = models.ForeignKey("objects.ObjectDB", models.CASCADE, related_name="+")
    version = models.PositiveBigIntegerField()  # how many revisions the sheet had

    class Meta:
        constraints = [models.UniqueConstraint("sheet", "reader", name="lamush_one_review")]


class HeldSheet(Stored):
    """An imported sheet whose character has yet to be made. Its data is our exported JSON."""

    name = models.CharField(max_length=255)
    key = models.CharField(max_length=255, unique=True)  # the name, folded


class Step(Stored):
    """One entry of the journal. Steps are added and struck, but never rewritten.

    A pose has no fight, and its `serial` is its number in its scene. Striking one deletes it.
    """

    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="+", db_index=False)
    scene = _reference("Scene")
    serial = models.PositiveIntegerField(default=0)
    last_record = models.PositiveBigIntegerField(null=True, unique=True)
    play = models.BooleanField(default=False)  # a declaration or its result, which undo strikes
    struck = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("fight", "serial", name="lamush_one_step")]


class Question(Stored):
    """A proposal, an invitation, a challenge or a request to share, which waits for an answer."""

    asker = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    defender = models.ForeignKey(Sheet, models.CASCADE, null=True, related_name="+")
    lapses = models.FloatField(null=True)  # empty for one that ends with its fight, or that waits


class Request(models.Model):
    """A note to staff. With a `gear_type`, it asks for a weapon or armour.

    With a `sheet_revision`, it asks for the approval of its sheet, which had that many revisions.
    With a `record`, it disputes that.
    """

    account = _reference(settings.AUTH_USER_MODEL)
    sheet = _reference("Sheet")  # who would get the gear
    author = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    text = models.TextField()
    gear_type = models.CharField(max_length=255, blank=True)
    model = models.CharField(max_length=255, blank=True)
    description = models.TextField(blank=True)
    status = models.CharField(max_length=20, default="open", db_index=True)
    claimed_by = models.CharField(max_length=255, blank=True)
    sheet_revision = models.PositiveBigIntegerField(null=True, blank=True)
    record = models.PositiveBigIntegerField(null=True, blank=True)
    fight = _reference("Fight")  # that the record is from
    filed = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Request {self.pk}"


class Reply(models.Model):
    request = models.ForeignKey(Request, models.CASCADE, related_name="replies")
    author = models.CharField(max_length=255)
    text = models.TextField()
    private = models.BooleanField(default=False)  # a note that only staff see
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return f"Reply by {self.author}"


class Grant(models.Model):
    """An approved weapon or piece of armour. An object is one only if a grant points at it."""

    gear_type = models.CharField(max_length=255)
    is_armor = models.BooleanField(default=False)
    name = models.CharField(max_length=255)
    description = models.TextField(blank=True)
    changes = models.JSONField(default=dict, blank=True)
    recipient = _reference("Sheet")
    request = _reference("Request")
    granted_by = models.CharField(max_length=255)
    exception = models.TextField(blank=True)  # why it may be a second weapon
    granted = models.DateTimeField(auto_now_add=True)
    thing = _object()
    issued = models.BooleanField(default=False)  # its object has been made, or needs none
    user = _reference("Sheet")  # who wields or wears it now
    ended = models.CharField(max_length=255, blank=True)  # how, once revoked or destroyed

    def __str__(self) -> str:
        return str(self.name)


class LedgerLine(Stored):
    """A change in a sheet's blood, Willpower or wounds, or a drink. Its step, if any, says why."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    step = models.ForeignKey(Step, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()


class Letter(models.Model):
    """News that waits for an account's next login."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField()


class Saved(Stored):
    """An NPC or an encounter in a storyteller's library."""

    name = models.CharField(max_length=255)
    is_encounter = models.BooleanField(default=False)
    owner = _object()
    readers = models.ManyToManyField("objects.ObjectDB", related_name="+")  # it is shared with them
    published = models.BooleanField(default=False, db_index=True)
