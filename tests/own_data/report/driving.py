"""Filling in the report form through the requests that its page sends."""

import base64
import io

import pandas as pd

from course_lib.cohort.columns import as_list, label_key
from course_lib.live.controls import Choice, Ticks


def upload(form, content, name="mine.csv", control="upload"):
    data = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    return form.answer({"upload": {"name": control, "file": name, "data": data, "first": True, "last": True}})["html"]


def fill(form, fields):
    for key, value in fields.items():
        if isinstance(control := form.controls[key], Ticks):
            names = {
                label_key(name if key in ("covariates", "checked") else name.rpartition(" (")[0]): name
                for name in control.options
            }
            value = [names[label_key(each)] for each in as_list(value)]
        elif isinstance(control, Choice):
            value = next((name for name, held in control.options.items() if held == value), value)
        html = form.answer({"values": {key: value}})["html"]
    return html


def make(form, **fields):
    if fields:
        fill(form, fields)
    return form.answer({"action": "make"})["html"]


def download(form, what):
    file = form.answer({"action": f"download:{what}"})["download"]
    return file["name"], base64.b64decode(file["data"])


def downloaded_table(form):
    return pd.read_csv(io.BytesIO(download(form, "table")[1]))
