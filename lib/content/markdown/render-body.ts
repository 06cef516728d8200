import { runTaskIfLong } from '@/lib/platform/threads/pool'
import type { Omission } from './omissions'
import type { PublicBody } from './render-markdown'
import { absoluteAddressesTask, omissionsTask, renderBodyTask } from './render-tasks'

/** `publicBody` for a request, which a long text does not hold up. */
export async function renderBody(workspaceId: string, written: string): Promise<PublicBody> {
  return { body: written, ...(await runTaskIfLong(renderBodyTask, workspaceId, written, written.length)) }
}

/** Resolves every address in sanitized HTML against `base`, as a feed needs. */
export function withAbsoluteAddresses(workspaceId: string, html: string, base: string): Promise<string> {
  return runTaskIfLong(absoluteAddressesTask, workspaceId, { html, base }, html.length)
}

/** What readers do not get of each of some texts. */
export function findOmissions(workspaceId: string, texts: { locale: string; body: string }[]): Promise<Omission[][]> {
  const characters = texts.reduce((sum, { body }) => sum + body.length, 0)
  return runTaskIfLong(omissionsTask, workspaceId, texts, characters)
}
