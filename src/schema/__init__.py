"""The GraphQL API: types and resolvers, with one module for each subject."""
