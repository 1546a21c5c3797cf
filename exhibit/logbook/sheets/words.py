"""The words that pupils, teachers and forms put in a sheet."""

import re
from functools import lru_cache

from exhibit.logbook.entries import key_of


def any_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


LIDS = any_of("lid lids disc discs disk disks ring rings ढक्कन")
MOVES = any_of("move moves steps चालें")
PEOPLE = any_of(
    "name names nickname player student pupil who person participant volunteer friend solver child subject "
    "kid learner candidate classmate people नाम"
)
CODES = any_of("id code initials roll admission username")  # people, if nothing else names them
NUMBERING = CODES | {"no", "number", "num"}
ORDER = any_of("first 1 order sequence start started starting began")
TRIALS = any_of("trial try attempt run go round test repeat game reading")
TIMES = any_of("time times duration elapsed stopwatch timing long समय")
SECONDS = any_of("ss sec secs second seconds सेकंड")
MINUTES = any_of("mm min mins minute minutes मिनट")
HOURS = any_of("hh hr hrs hour hours")
HUNDREDTHS = any_of("hundredths hundredth cs cc centiseconds")
UNITS = SECONDS | MINUTES | HOURS | HUNDREDTHS | {"ms", "milliseconds"}
TRAITS = any_of("gender sex age years class year grade dominant hand handedness rank height cm weight kg")
RESULTS = any_of("result results score scores")
REMARKS = any_of("note notes comment comments remark remarks observation observations")
AVERAGES = any_of("average averages avg ave av mean median औसत")
# A heading with one of these is about the trials, or about something else: it holds no trial's own figure.
NOT_MEASURED = AVERAGES | any_of(
    "per range difference predicted prediction expected estimate estimated guess theory theoretical formula target "
    "minimum optimal optimum ideal possible extra wasted illegal wrong start started end ended finished day date "
    "clock think thinking rest limit played worst slowest longest mistakes errors fouls penalty rank points "
    "height length distance"
)
# These sum up the columns beside them. Alone, "Best time" or "Total time" is the trial's own.
OF_OTHERS = any_of("best fastest quickest total sum diff improvement improved change gain saved")
FILLER = any_of(
    "number num of in the total taken took spent used made count to solve solving complete completion finish how "
    "many my actual what was did you it take"
)
# These name no condition on their own, but may be part of one: "No music".
SLIGHT = any_of("no for is your their please enter needed recorded measured")
BESIDE_A_ROLE = SLIGHT | any_of("n s first full given need use make play with are were there dd mm yy yyyy")
OTHER_NAMES = {
    "lids": ("n", "size", "tower", "tower size"),
    "name": ("solved by", "played by", "done by"),
    "surname": ("surname", "last name", "family name"),
    "fouls": ("illegal moves",),
    "date": ("day", "trial date", "date played", "date time", "date and time", "timestamp"),
}
NUMBERS = {str(number): number for number in range(1, 100)} | {
    word: number
    for words in ("one two three four five six seven eight nine ten", "first second third fourth fifth")
    for number, word in enumerate(words.split(), 1)
}
SUMMARIES = AVERAGES | any_of(
    "total totals subtotal sum count overall range difference typical mode sd std stdev deviation "
    "best worst fastest quickest slowest minimum maximum min max"
)
IN_A_SUMMARY = any_of(
    "no for all class group grand standard dev trials everyone hand score result rounded both per person"
).union(SUMMARIES, FILLER, LIDS, MOVES, TIMES, TRIALS, UNITS)
NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "na", "#n/a", "null", "none"}
DITTO = {'"', "''", "”", "〃", "ditto", "same"}
HABIT = re.compile(r"(?i)^(daily )?(screen|sleep|bed|tv|phone|reaction|homework|study|free)[ _-]time")
UNFINISHED = re.compile(r"(.*\d.*)?\bd\.?n\.?f\W*|did ?n.?t finish|gave up", re.IGNORECASE)
SPOILT = re.compile(rf"#[a-z][a-z/0]+[!?]|#n/a|err:\d\d\d|##+|{UNFINISHED.pattern}", re.IGNORECASE)  # or an error
NO_RESULT = re.compile(  # how a time's cell may begin when there is none
    r"(?i)[ax✗/]$|\W?(ab|abs|absent|away|ill|sick|off|d\.?n\.?[fspc]|dq|disqualified|no [a-z]+|not|(did|could) ?n.?t|"
    r"gave up|quit|stopped|unfinished|incomplete|fail|failed|missed|missing|skipped|forgot|refused|void|"
    r"timed? ?out|out of time|ran out|too slow|left early|error)\b|अनुपस्थित"
)


def split(text: str) -> list[str]:
    """Its words and numbers. Python doesn't count accents and Indian vowel signs as letters."""
    text = re.sub(r"(?i)(?<=\d)(st|nd|rd|th)\b|['’]s\b", "", text)
    return re.findall(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])+|\d+(?:\.\d+)?", text)


@lru_cache(maxsize=8192)
def words_in(text: str) -> list[str]:
    return split(key_of(text))


def shared_words(names: list[str]) -> list[str]:
    return [word for name in names[:1] for word in words_in(name) if all(word in words_in(each) for each in names)]


def loosely(name: str) -> str:
    """The same for "Left hand", "left-hand" and "Left hand.", but not for "A+" and "A-"."""
    return re.sub(r"(?<=\w)[_-](?=\D)", " ", key_of(name).strip(" .,;:!?।'\"“”")) or key_of(name)
