from waypost.engine.definition.diff import diff_templates


def list_differences(old, new):
    return [
        (diff.kind, diff.path, diff.step_id, diff.before, diff.after)
        for diff in diff_templates(old, new)
    ]


def test_steps_are_matched_by_id_or_name_across_indexes():
    old = {"name": "A", "steps": [{"id": "gone"}, {"name": "Ask", "config": {"n": 1, "x": 0}}]}
    new = {"name": "A", "tags": [], "steps": [{"name": "Ask", "config": {"n": True}}, {"id": "b"}]}
    assert list_differences(old, new) == [
        ("REMOVED", ("steps", 0), "gone", {"id": "gone"}, None),
        ("CHANGED", ("steps", 0, "config", "n"), "Ask", 1, True),
        ("REMOVED", ("steps", 0, "config", "x"), "Ask", 0, None),
        ("ADDED", ("steps", 1), "b", None, {"id": "b"}),
        ("ADDED", ("tags",), None, None, []),
    ]
    assert list_differences(new, new) == []


def test_reordering_is_reported_only_for_steps_and_form_fields():
    old = {"triggerSchema": {"a": {}, "b": {}}, "steps": [{"id": "x"}, {"id": "y"}]}
    new = {"steps": [{"id": "y"}, {"id": "x"}], "triggerSchema": {"b": {}, "a": {}}}
    assert list_differences(old, new) == [
        ("CHANGED", ("triggerSchema",), None, ["a", "b"], ["b", "a"]),
        ("CHANGED", ("steps",), None, ["x", "y"], ["y", "x"]),
    ]
