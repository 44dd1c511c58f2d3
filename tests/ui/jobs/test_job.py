from functools import partial

from ui.jobs.job import Job


def test_a_job_may_be_annotated_with_a_type_that_is_never_imported():
    def train(on_progress) -> OnlyForMypy:  # noqa: F821
        return on_progress

    assert Job("key", partial(train)).run(print) is print
