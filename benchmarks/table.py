"""Prints measurements and their targets as a Markdown table, one row at a time."""


class ResultTable:
    def __init__(self, title):
        self.all_targets_met = True
        print(f"\n| {title} | Result | Target | Met |\n|---|---|---|---|", flush=True)

    def add_row(self, name, value, unit, max_value=None):
        target = verdict = ""
        if max_value is not None:
            is_target_met = value <= max_value
            self.all_targets_met &= is_target_met
            target, verdict = f"{max_value:,} {unit}", "yes" if is_target_met else "NO"
        precision = 0 if value >= 100 else 1 if value >= 10 else 2
        print(f"| {name} | {value:,.{precision}f} {unit} | {target} | {verdict} |", flush=True)
