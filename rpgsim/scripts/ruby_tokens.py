"""Ruby 1.9 source as a list of tokens, without its comments and white space."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache, cached_property

from rpgsim.data.rvdata.work_limit import WorkLimit
from rpgsim.errors import DataError

BREAK = "\n"
"""The token for a line's end or a semicolon."""

_MAX_INTERPOLATION = 50
_NAME = r"[A-Za-z_\x80-\U0010ffff][\w\x80-\U0010ffff]*+"
_SUFFIX = r"(?:[?!](?!=[^=~>]))?"
_TOKEN = re.compile(
    rf"""(?: [ \t\r\f\v]++ | \\\n | \#.*+ )*+
    (?: (?P<plain> {_NAME} {_SUFFIX} (?: :(?!:) )?       # name, keyword or label
                 | (?: r? | \$ ) {_NAME} | \$.          # variable
                 | \d++ (?: [_.]\d++ )*+                 # number
                 | :: | : (?: {_NAME} {_SUFFIX} | [/%`] | << )
                 | \.\.\.? | [-+*=!&|^~>,.:()\[\]] )
      | (?P<break> ; | \n (?: [ \t]*+ (?: \#.*+ )? \n )*+ )
      | (?P<quote> ["'`] )
      | (?P<brace> [{{}}] )
      | (?P<end> \Z | [\0\x04\x1a] )
      | (?P<ambiguous> << | . ) )""",
    re.VERBOSE,
)
_BLOCK_COMMENT = re.compile(r"=begin\b.*?(?:\n=end\b[^\n]*|\Z)|__END__(?:\n.*|\Z)", re.DOTALL)
_PERCENT = re.compile(r"%([qQwWrsx]?)([^\w\s])")
_CHARACTER = re.compile(r"\?(?:\\[CM]-)*+\\?\S(?!\w)")
_HEREDOC = re.compile(r"""<<([-~]?)(?:(["'`])([^\n]{0,200}?)\2|([A-Za-z_]\w*))""")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}

_LEADING_KEYWORDS = frozenset(
    {"and", "begin", "case", "do", "else", "elsif", "ensure", "if", "in", "not", "or", "then"}
    | {"unless", "until", "when", "while"}
)
_OPERATOR_STARTS = frozenset("\n-+*=!&|^~<>,.([{")
# Ruby tells `width /2` from `split /,/` by knowing its variables. Here the methods are known instead.
_TAKES_LITERAL = frozenset(
    {"return", "p", "puts", "print", "msgbox", "raise", "eval", "class_eval", "module_eval"}
    | {"split", "match", "scan", "index", "grep", "slice", "sub", "sub!", "gsub", "gsub!"}
)


def tokenize(source: str, limit: WorkLimit) -> list[str]:
    """A string, regular expression or heredoc is one token. Raises `DataError` if one is never closed."""
    return _Lexer(source, limit).read_code()


def fingerprint(tokens: Iterable[str]) -> str:
    """A hash that comments, white space and line endings do not change."""
    return hashlib.sha256("".join(token for token in tokens if token != BREAK).encode()).hexdigest()[:16]


def expects_value(previous: str) -> bool:
    """Whether a new expression starts after this token, so that `if` opens a block and `/` a pattern."""
    if previous[0] in _OPERATOR_STARTS:
        return not _HEREDOC.match(previous)
    is_label = previous[-1] == ":" and previous[0] not in "$?"
    return is_label or previous in _LEADING_KEYWORDS or previous in ("/", "%", "?")


class _Lexer:
    def __init__(self, source: str, limit: WorkLimit) -> None:
        # The leading line end lets the first line be treated as any other.
        self._source = "\n" + source.replace("\r\n", "\n")
        self._limit = limit
        self._position = 0
        self._after_heredocs = 0
        self._interpolation = 0

    def read_code(self) -> list[str]:
        """Tokens up to the end of the source or, inside `#{`, up to its closing brace."""
        tokens = [BREAK]
        braces = 0
        while match := _TOKEN.match(self._source, self._position):
            self._limit.spend(1)
            self._position = match.end()
            kind = match.lastgroup or ""
            token = match[kind]
            if kind == "plain":
                pass
            elif kind == "break":
                if token != ";":
                    self._start_line()
                token = BREAK
            elif kind == "quote":
                token = self._read_quoted(self._position - 1, token, interpolates=token != "'")
            elif kind == "brace":
                braces += 1 if token == "{" else -1
                if braces < 0 and self._interpolation:
                    break
            elif kind == "ambiguous":
                token = self._read_literal(self._position - len(token), tokens[-1]) or token
            else:
                break
            tokens.append(token)
        return [*tokens, BREAK]

    def _start_line(self) -> None:
        if self._after_heredocs:
            self._position, self._after_heredocs = self._after_heredocs, 0
        elif comment := _BLOCK_COMMENT.match(self._source, self._position):
            self._position = comment.end()

    def _read_literal(self, start: int, previous: str) -> str | None:
        """The literal that `/`, `%`, `?` or `<<` opens, or `None` where it is an operator."""
        if previous in ("def", ".", "class", "alias"):
            return None
        spaced = self._source.startswith(" ", start + 1)
        likely = expects_value(previous) or (previous in _TAKES_LITERAL and not spaced)
        if heredoc := _HEREDOC.match(self._source, start):
            name = heredoc[4] or heredoc[3]
            if likely or (previous.isidentifier() and name.isupper() and name in self._lines):
                return self._read_heredoc(heredoc, name)
        elif not likely:
            return None
        elif self._source[start] == "/":
            return self._read_quoted(start, "/", interpolates=True)
        elif percent := _PERCENT.match(self._source, start):
            self._position = percent.end()
            return self._read_quoted(start, percent[2], interpolates=percent[1] not in ("q", "w", "s"))
        elif character := _CHARACTER.match(self._source, start):
            self._position = character.end()
            return character[0]
        return None

    def _read_quoted(self, start: int, opener: str, *, interpolates: bool) -> str:
        closer = _CLOSERS.get(opener, opener)
        marks = _marks_inside(opener, closer, interpolates)
        depth = 1
        while depth:
            self._limit.spend(1)
            mark = marks.search(self._source, self._position)
            if mark is None:
                raise self._never_closed(start)
            self._position = mark.end()
            if mark[0] == closer:
                depth -= 1
            elif mark[0] == opener:
                depth += 1
            elif mark[0] == "#{":
                self._skip_interpolation(start)
        return self._source[start : self._position]

    def _skip_interpolation(self, start: int) -> None:
        self._interpolation += 1
        if self._interpolation > _MAX_INTERPOLATION:
            raise self._never_closed(start)
        self.read_code()
        self._interpolation -= 1

    def _read_heredoc(self, opener: re.Match[str], name: str) -> str:
        """The body starts on the next line, so the rest of this one is still to be read."""
        end = first = self._after_heredocs or self._line_end(opener.end())
        while end < len(self._source):
            start, end = end + 1, self._line_end(end + 1)
            line = self._source[start:end]
            if (line.lstrip() if opener[1] else line) == name:
                self._position, self._after_heredocs = opener.end(), end
                return opener[0] + self._source[first:end]
        raise self._never_closed(opener.start())

    def _line_end(self, start: int) -> int:
        self._limit.spend(1)
        end = self._source.find("\n", start)
        return len(self._source) if end < 0 else end

    @cached_property
    def _lines(self) -> set[str]:
        self._limit.spend(self._source.count("\n"))
        return {line.strip() for line in self._source.split("\n")}

    def _never_closed(self, start: int) -> DataError:
        line = self._source.count("\n", 0, start)
        return DataError(f"the text that opens on line {line} is never closed")


@cache
def _marks_inside(opener: str, closer: str, interpolates: bool) -> re.Pattern[str]:
    marks = [r"\\.", re.escape(closer), re.escape(opener), *([r"#\{"] if interpolates else [])]
    return re.compile("|".join(marks), re.DOTALL)
