import weakref
from contextlib import suppress
from threading import Event

import pytest

from exhibit.files import UserError
from exhibit.kiosk.jobs import DaemonWorker, Jobs


class Contents:
    """Stands in for a large file."""


@pytest.mark.parametrize("error", [UserError, ZeroDivisionError, None])
def test_a_finished_job_keeps_nothing_that_it_read(no_rubbish_collection, error):
    said, freed = [], Event()

    def read():
        contents = Contents()
        weakref.finalize(contents, freed.set)
        if error:
            raise error("Not a sheet.")
        return contents

    jobs = Jobs(DaemonWorker(), said.append)
    jobs.run(read)
    jobs.wait(10)
    with suppress(ZeroDivisionError):
        jobs.collect()
    assert freed.wait(10) and said == ["Not a sheet."] * (error is UserError)
