import yaml

from waypost.engine.core.limits import Limits
from waypost.engine.definition.reader import read_document
from waypost.engine.definition.writer import write_yaml


def test_written_yaml_uses_block_scalars_and_round_trips_in_yaml_1_1():
    value = {"z": "one\ntwo\n", "<<": ["NO", "1e3", "09:30", "{{ now }}", 1e22, 2**70, "é"]}
    text = write_yaml(value)
    assert text.startswith("z: |\n  one\n  two\n")
    assert repr(read_document(text, Limits()).value) == repr(yaml.safe_load(text)) == repr(value)
