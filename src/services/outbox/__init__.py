"""Events and notifications, written in the transaction that causes them."""
