"""The page, filter and topic types in the signatures of service queries and subscriptions."""

from waypost.store.db.pagination import Page, PageRequest
from waypost.store.db.pubsub import Topic
from waypost.store.instances.inbox import TaskFilter
from waypost.store.instances.search import InstanceFilter, InstanceSort

__all__ = ["InstanceFilter", "InstanceSort", "Page", "PageRequest", "TaskFilter", "Topic"]
