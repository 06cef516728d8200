import { POST } from '@/app/api/v1/workspaces/[ws]/mcp/route'

/** Sends one JSON-RPC request to a workspace's MCP route. A refusal by the route itself has `error` and no `result`. */
export async function callMcp(ws: string, token: string | undefined, method: string, params: object = {}) {
  const request = new Request('http://localhost/', {
    method: 'POST',
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  })
  const response = await POST(request, { params: Promise.resolve({ ws }) })
  return { status: response.status, ...JSON.parse(/\{.*\}/.exec(await response.text())![0]) }
}

/** A tool's answer, which for a refusal is `{ error }`. */
export async function callTool(ws: string, token: string, name: string, input: object) {
  const { result } = await callMcp(ws, token, 'tools/call', { name, arguments: input })
  return JSON.parse(result.content[0].text)
}
