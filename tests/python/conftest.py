import numpy as np
import pytest


@pytest.fixture
def command(coterie):
    """The program, under a name that leaves `coterie` to the package."""
    return coterie


@pytest.fixture
def planted():
    """Points on three subspaces, and their labels."""
    random = np.random.default_rng(0)
    labels = np.repeat([0, 1, 2], 50)
    bases = random.normal(size=(3, 3, 40))
    points = np.einsum("nd,ndp->np", random.normal(size=(150, 3)), bases[labels])
    return points + 0.01 * random.normal(size=points.shape), labels
