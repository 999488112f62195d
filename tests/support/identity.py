"""Queries that show what access a user or a credential has."""

from support.harness import GraphQLErrors


async def count_tasks(app, user):
    await app.wait_until_idle()
    return (await app.execute_query("{ myTasks { totalCount } }", user))["totalCount"]


async def can_authenticate(app, token_name):
    try:
        return bool(await app.execute_query("{ viewer { id } }", token_name))
    except GraphQLErrors as error:
        assert error.codes == ["UNAUTHENTICATED"]
        return False
