import { execFileSync } from 'node:child_process'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { createClient } from '@/lib/api/client/index'
import type { Env } from '@/test/launcher'
import { ADMIN } from './api'
import type { TestWorkspace } from './workspace'

export const sdkOf = ({ app, slug }: TestWorkspace, token: string = ADMIN.token) =>
  createClient({ url: app.url, token, workspace: slug })

/** The official client. It lists the tools first, which makes it check each result against the tool's output schema. */
export async function mcpOf(
  { app, slug }: TestWorkspace,
  token: string = ADMIN.token,
  options?: ConstructorParameters<typeof Client>[1],
) {
  const client = new Client({ name: 'tests', version: '1' }, options)
  const requestInit = { headers: { authorization: `Bearer ${token}` } }
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${app.url}/api/v1/workspaces/${slug}/mcp`), { requestInit }),
  )
  const { tools } = await client.listTools()

  /** The structured result, or the text of an error as `failure`. */
  async function use(name: string, input: Record<string, unknown> = {}) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input })
    return JSON.parse(JSON.stringify(isError ? { failure: (content[0] as { text: string }).text } : structuredContent))
  }
  return { client, tools, use }
}

export const envOf = ({ app, slug }: TestWorkspace): Env => ({
  PRESSTIME_URL: app.url,
  PRESSTIME_WORKSPACE: slug,
  PRESSTIME_TOKEN: ADMIN.token,
})

/** Makes a repository with the tag `v1` on its first commit, and two more. Gives all three, oldest first. */
export function makeRepository(folder: string): string[] {
  const commit = 'git -c user.name=Writer -c user.email=writer@example.com commit -q --allow-empty -m'
  const script = `git init -q; ${commit} one; git tag v1; ${commit} two; ${commit} three; git rev-list --reverse HEAD`
  return execFileSync('sh', ['-ec', script], { cwd: folder, encoding: 'utf8' }).trim().split('\n')
}
