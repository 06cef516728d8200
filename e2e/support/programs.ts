import { execFile } from 'node:child_process'
import { mkdtempSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { ROOT } from '@/bin/root.mjs'
import { createClient } from '@/lib/api/client/index'
import type { Env } from '@/test/launcher'
import { ADMIN } from './app'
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

export interface Ran {
  code: number
  stdout: string
  stderr: string
}

export function run(program: string, args: string[], env: Env, cwd = ROOT): Promise<Ran> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    )
  })
}

export const presstime = (args: string[], env: Env, cwd?: string) =>
  run(process.execPath, [join(ROOT, 'bin/presstime.mjs'), ...args], env, cwd)

/** Runs a script that stops at its first failure, with `presstime` on its path. */
export function shell(script: string, env: Env, folder: string): Promise<Ran> {
  const bin = mkdtempSync(join(folder, 'bin-'))
  symlinkSync(join(ROOT, 'bin/presstime.mjs'), join(bin, 'presstime'))
  return run('sh', ['-ec', script], { ...env, PATH: bin + delimiter + process.env.PATH }, folder)
}

/** A repository with the tag `v1` on its first commit, and two more. Gives all three, oldest first. */
export async function makeRepository(folder: string): Promise<string[]> {
  const commit = 'git -c user.name=Writer -c user.email=writer@example.com commit -q --allow-empty -m'
  const { stdout } = await shell(
    `git init -q; ${commit} one; git tag v1; ${commit} two; ${commit} three; git rev-list --reverse HEAD`,
    {},
    folder,
  )
  return stdout.trim().split('\n')
}
