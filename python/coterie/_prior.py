"""Priors, fitted to example groups."""

from typing import Unpack

from coterie import _core, _files
from coterie._group_lists import GroupsLike, list_groups
from coterie._options import RunOptions, with_options
from coterie._running import run


class Prior(_core.Prior):
    """What groups tend to look like in some kind of data. Pass it to `groups` as `prior`."""

    def write(self, path: _files.Path) -> None:
        """Writes a file that `read_prior` and the command's --prior read."""
        _core.write_file(_files.encode(path), _core.format_prior(self))


def read_prior(path: _files.Path) -> Prior:
    """Reads what `Prior.write` or `coterie learn` wrote."""
    return Prior(_core.read_prior(_files.encode(path)))


@with_options(_core.RunOptions)
def learn(
    *examples: GroupsLike, from_scratch: bool = False, **options: Unpack[RunOptions]
) -> Prior:
    """Fits a prior to examples, each of which lists all the true groups of one network.

    `from_scratch` ignores the built-in prior rather than adjust it, which takes many examples.
    """
    listed = [list_groups(example)[0] for example in examples]
    return run(options, lambda how: Prior(_core.learn_prior(listed, from_scratch, how)))
