import { runTaskIfLong } from '@/lib/platform/threads/pool'
import type { PublicBody } from './render-markdown'
import { absoluteAddressesTask, renderBodyTask } from './render-tasks'

/** `publicBody` for a request, which a long text does not hold up. */
export async function renderBody(workspaceId: string, written: string): Promise<PublicBody> {
  return { body: written, ...(await runTaskIfLong(renderBodyTask, workspaceId, written, written.length)) }
}

/** Resolves every address in sanitized HTML against `base`, as a feed needs. */
export function withAbsoluteAddresses(workspaceId: string, html: string, base: string): Promise<string> {
  return runTaskIfLong(absoluteAddressesTask, workspaceId, { html, base }, html.length)
}
