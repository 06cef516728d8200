import { Option, type Command } from 'commander'
import { z } from 'zod'
import { createClient, type Client } from '@/lib/api/client/index'
import { CommandError } from './outcome'

const PATIENCE_MS = 300_000

export interface Connection {
  url: string
  workspace?: string
  token?: string
  audience?: string
  json?: true
}

export function withAddress(command: Command): Command {
  return command
    .addOption(new Option('--url <address>', "the app's address").env('PRESSTIME_URL').default('http://localhost:3000'))
    .option('--json', 'print the outcome, or the error, as JSON')
}

export function withWorkspace(command: Command): Command {
  return withAddress(command)
    .addOption(new Option('-w, --workspace <slug>', 'the workspace').env('PRESSTIME_WORKSPACE'))
    .addOption(new Option('--token <token>', "an API token, or a pipeline's OIDC token").env('PRESSTIME_TOKEN'))
}

export const fetchWithTimeout: typeof fetch = (url, init) =>
  fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) })

export async function connect(
  { url, workspace, token, audience }: Connection,
  fetch = fetchWithTimeout,
): Promise<Client> {
  if (!workspace) throw new CommandError('USAGE', 'Name the workspace, with --workspace or PRESSTIME_WORKSPACE.')
  const bearer = token || (audience && (await gitHubToken(audience)))
  if (!bearer) throw new CommandError('USAGE', 'Set PRESSTIME_TOKEN or, in GitHub Actions, PRESSTIME_AUDIENCE.')
  return createClient({ url, workspace, token: bearer, fetch })
}

async function gitHubToken(audience: string): Promise<string> {
  const { ACTIONS_ID_TOKEN_REQUEST_URL: address, ACTIONS_ID_TOKEN_REQUEST_TOKEN: secret } = process.env
  if (!address || !secret) {
    throw new CommandError(
      'OIDC',
      'An audience works only in GitHub Actions, in a job with "permissions: id-token: write".',
    )
  }
  try {
    const url = new URL(address)
    url.searchParams.set('audience', audience)
    const response = await fetchWithTimeout(url, { headers: { authorization: `Bearer ${secret}` } })
    if (!response.ok) throw new Error(`it answered ${response.status}`)
    return z.object({ value: z.string() }).parse(await response.json()).value
  } catch (error) {
    throw new CommandError('OIDC', `GitHub gave no OIDC token: ${(error as Error).message}.`)
  }
}
