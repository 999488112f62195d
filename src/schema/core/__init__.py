"""The resolver context, decorators, scalars, connections and payloads."""
