import pytest
from fuzzing import trial


@pytest.mark.parametrize("first", range(0, 320, 80))
def test_random_input_ends_in_one_of_the_exit_statuses(first):
    assert {trial(seed) for seed in range(first, first + 80)} <= {0, 1, 2, 3, 124}
