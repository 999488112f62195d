// Prints the outcome of each of graphql-http's audits of a server, as JSON.
import { auditServer } from "graphql-http";

const [url, token] = process.argv.slice(2);

function fetchFn(resource, options = {}) {
  const headers = { ...options.headers, Authorization: `Bearer ${token}` };
  return fetch(resource, { ...options, headers });
}

const results = await auditServer({ url, fetchFn });
console.log(JSON.stringify(results.map(({ name, status, reason }) => ({ name, status, reason }))));
