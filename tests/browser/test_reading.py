import gzip
import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle, upload

TABLE = b"""id;Pros;Cons;Shop
1;It boils fast.;The cord is short.;Hill
2;It looks good.;The lid sticks.;Dale
"""


@pytest.mark.slow
def test_a_packed_table_is_read_again_with_other_columns_and_without_its_header(visit):
    page = visit("")
    upload(page, "kettles.csv.gz", gzip.compress(TABLE))
    preview = page.locator("#preview")
    expect(preview).to_contain_text("It boils fast. The cord is short. It looks good.")

    page.get_by_role("button", name=re.compile("Table")).click()
    page.get_by_role("combobox", name=re.compile("Columns to read")).click()
    page.get_by_role("option", name="Shop").click()
    page.get_by_text("The first row").click()  # closes the list
    page.get_by_role("button", name="Read these columns").click()
    expect(preview).to_contain_text("The cord is short. Hill It looks good.")

    settle(page)
    page.get_by_role("button", name=re.compile("Table")).click()
    page.get_by_role("combobox", name=re.compile("The first row$")).click()
    page.get_by_role("option", name="Is data").click()
    expect(preview).to_contain_text("Cons")
