"""Users, roles, groups, credentials, calendars and secrets."""

from enum import StrEnum

from tortoise import fields

from waypost.store.fields import DataField, KeyField
from waypost.store.models.base import Keyed, TenantOwned


class User(TenantOwned):
    # Case-folded.
    email = KeyField()
    name = fields.TextField()
    manager_id = KeyField(null=True)
    timezone = fields.TextField(default="UTC")
    active = fields.BooleanField(default=True)
    password_hash = fields.TextField(null=True)
    delegate_id = KeyField(null=True)
    delegation_starts_at = fields.DatetimeField(null=True)
    delegation_ends_at = fields.DatetimeField(null=True)
    created_at = fields.DatetimeField()

    class Meta:
        table = "users"
        unique_together = (("tenant", "email"),)


class Role(TenantOwned):
    name = fields.TextField()
    folded_name = KeyField()
    # Null for a built-in role, whose permissions are defined in code and change with releases.
    permissions = DataField(null=True)

    class Meta:
        table = "roles"
        unique_together = (("tenant", "folded_name"),)


class Group(TenantOwned):
    name = fields.TextField()
    folded_name = KeyField()
    search_text = fields.TextField(db_default="")

    class Meta:
        table = "groups"
        unique_together = (("tenant", "folded_name"),)


class FormerName(TenantOwned):
    """A previous name of a subject, kept until another subject takes that name."""

    # A `SubjectKind`.
    kind = KeyField()
    folded_name = KeyField()
    subject_id = KeyField()

    class Meta:
        table = "former_names"
        unique_together = (("tenant", "kind", "folded_name"),)


class RoleHolder(Keyed):
    user: fields.ForeignKeyRelation[User] = fields.ForeignKeyField(
        "waypost.User", related_name=False
    )
    role: fields.ForeignKeyRelation[Role] = fields.ForeignKeyField(
        "waypost.Role", related_name=False
    )
    user_id: str
    role_id: str

    class Meta:
        table = "role_holders"
        unique_together = (("user", "role"),)


class GroupMember(Keyed):
    group: fields.ForeignKeyRelation[Group] = fields.ForeignKeyField(
        "waypost.Group", related_name=False
    )
    user: fields.ForeignKeyRelation[User] = fields.ForeignKeyField(
        "waypost.User", related_name=False
    )
    group_id: str
    user_id: str

    class Meta:
        table = "group_members"
        unique_together = (("group", "user"),)


class CredentialKind(StrEnum):
    TOKEN = "TOKEN"
    API_KEY = "API_KEY"
    SESSION = "SESSION"
    # Records who set `User.password_hash`. Its digest matches no secret.
    PASSWORD = "PASSWORD"


class Credential(TenantOwned):
    """A token or a session acts as its user. An API key has a role and no user."""

    # The default description lists the members, so adding one would require a column migration.
    kind = fields.CharEnumField(
        CredentialKind, "TOKEN: TOKEN\nAPI_KEY: API_KEY\nSESSION: SESSION", max_length=16
    )
    name = fields.TextField()
    digest = KeyField(unique=True)
    user_id = KeyField(null=True, db_index=True)
    role_id = KeyField(null=True)
    # The token or password that a session was opened with. Revoking it ends the session.
    parent_id = KeyField(null=True)
    # The user or API key that created it, and the token, key or password used to do so.
    creator_id = KeyField(null=True)
    source_id = KeyField(null=True)
    # By the id of each other user or API key that may know the secret: its permissions at the
    # time, or null if they were not recorded. See `services.identity.revocation`.
    grantors = DataField(null=True)
    created_at = fields.DatetimeField()
    expires_at = fields.DatetimeField(null=True)
    revoked_at = fields.DatetimeField(null=True)
    last_used_at = fields.DatetimeField(null=True)

    class Meta:
        table = "credentials"


class Calendar(TenantOwned):
    name = fields.TextField()
    folded_name = KeyField()
    rules = DataField()

    class Meta:
        table = "calendars"
        unique_together = (("tenant", "folded_name"),)


class Secret(TenantOwned):
    name = KeyField()
    ciphertext = fields.TextField()
    updated_at = fields.DatetimeField()

    class Meta:
        table = "secrets"
        unique_together = (("tenant", "name"),)


class PasswordAttempts(Keyed):
    """Recent sign-in attempts. The id is a hash of the account name, which need not exist.

    Client addresses are counted in the same way. A row whose id is a user id or a tenant id counts
    failures for the audit log.
    """

    count = fields.IntField()
    forgotten_at = fields.DatetimeField(db_index=True)

    class Meta:
        table = "password_attempts"
