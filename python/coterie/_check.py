"""Whether a pattern of groups can be recovered."""

from typing import Any, Unpack

from coterie import _core, _files
from coterie._group_lists import GroupsLike, list_groups, named
from coterie._options import CheckOptions, configure, with_options
from coterie._running import run


class Check(_core.CheckResult):
    """What the theorems of Jiang, Yao and Guibas say of some groups. It prints in plain words."""

    def __init__(self, result: _core.CheckResult, listed: _core.GroupList, nodes: list[Any]):
        super().__init__(result)
        self._listed = listed
        self.doubtful = named(self._doubtful, nodes)
        """The groups of the smallest piece with the worst verdict."""
        self.cheaper = named(self._cheaper, nodes)
        """If they are not optimal, what the program prefers to them."""
        self.overlapping = named(self._overlapping, nodes) if self.overlap else []
        """Two groups that share `overlap` members."""
        self.rival = named([self._rival], nodes)[0].members
        """The members of the other group that attains the irrepresentable constant, if any."""

    def __repr__(self) -> str:
        return _core.format_check(self, self._listed, "table").strip()

    def write(self, path: _files.Path, format: _files.Format | None = None) -> None:
        """Writes the findings in words, or as JSON."""
        _files.write(path, format, lambda word: _core.format_check(self, self._listed, word))


@with_options(_core.CheckOptions, _core.RunOptions)
def check(groups: GroupsLike, **options: Unpack[CheckOptions]) -> Check:
    """Tells whether pursuit recovers these groups from their counts, and with what error."""
    program = _core.CheckOptions()
    rest = configure(program, options)
    listed, nodes = list_groups(groups)
    return run(rest, lambda how: Check(_core.check_groups(listed, program, how), listed, nodes))
