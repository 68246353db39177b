"""A desk with a person at it, and one that a script types into."""

from datetime import datetime

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Done, Hint, Question, Refused, Sentence, Styled
from helpers import NOW, read, write


class AtTheDesk:
    def __init__(self, text, now=NOW, is_person=True):
        self.now = now
        clock = lambda: datetime.fromisoformat(self.now)  # noqa: E731
        self._actions = Actions(Desk(write(text), clock, can_ask=is_person, is_terminal=is_person))
        self.added = []

    def type(self, line, *answers):
        """All that the desk says and asks. It must ask exactly as many questions as there are answers."""
        before, said, answers = read(), [], list(answers)
        reply = self._actions.enter(line)
        while True:
            said += (_in_words(each) for each in reply.told)
            if not isinstance(reply, Question):
                break
            said += [reply.text, *(word for word, _ in reply.choices)]
            assert answers, said
            reply = reply.answer(answers.pop(0))
        assert not answers, said
        lines = read().removeprefix(before).splitlines()
        self.added = [each.removeprefix(self.now[-5:] + " ") for each in lines if each and not _is_heading(each)]
        return "\n".join([*said, *([str(reply.refusal)] if isinstance(reply, Refused) else [])])


def by_script(text, now=NOW):
    return AtTheDesk(text, now, is_person=False)


def _is_heading(line):
    return line.startswith(("Results:", "Date:"))


def _in_words(said):
    if isinstance(said, Done | Hint):
        return _in_words(said.sentence) if isinstance(said, Done) else said.words
    if isinstance(said, Sentence):
        return "".join(part.text if isinstance(part, Styled) else part for part in said.parts)
    return str(said) if isinstance(said, Exception) else ""
