// Subscribes with graphql-ws or graphql-sse, and prints each result as a line of JSON.
import * as sse from "graphql-sse";
import * as ws from "graphql-ws";
import WebSocket from "ws";

const [library, url, token, query] = process.argv.slice(2);
const headers = { Authorization: `Bearer ${token}` };
const client =
  library === "graphql-ws"
    ? ws.createClient({
        url: url.replace("http", "ws"),
        webSocketImpl: WebSocket,
        connectionParams: headers,
      })
    : sse.createClient({ url, headers });

try {
  for await (const result of client.iterate({ query })) {
    console.log(JSON.stringify(result));
  }
} catch (errors) {
  console.log(JSON.stringify({ errors }));
} finally {
  await client.dispose();
}
