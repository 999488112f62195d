"""The authenticated caller and its permissions."""

from dataclasses import dataclass
from datetime import datetime

from waypost.engine.core.errors import ErrorCode, Path, UserError
from waypost.engine.core.permissions import Permission


@dataclass(frozen=True, slots=True)
class Actor:
    # The id of the user or the API key.
    id: str
    tenant_id: str
    name: str
    is_person: bool
    role_ids: frozenset[str]
    permissions: frozenset[Permission]
    credential_id: str | None = None
    expires_at: datetime | None = None

    def has_permission(self, permission: Permission) -> bool:
        return permission in self.permissions

    def require_permission(self, permission: Permission) -> None:
        if permission not in self.permissions:
            raise UserError(ErrorCode.FORBIDDEN, f"The permission {permission.value} is required.")


def build_not_found_error(resource_name: str, path: Path = ("id",)) -> UserError:
    """Returns the NOT_FOUND error for a missing object, or for one hidden from the caller."""
    return UserError(ErrorCode.NOT_FOUND, f"There is no such {resource_name}.", path)
