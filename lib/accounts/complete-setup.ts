import { z } from 'zod'
import type { Principal } from '@/lib/access/actor'
import type { Workspace } from '@/lib/access/context'
import { Refusal } from '@/lib/core/refusal'
import { nameSchema } from '@/lib/core/schemas'
import type { Runtime } from '@/lib/runtime/runtime'
import { createWorkspaceSchema } from '@/lib/workspaces/create-workspace'
import { startWorkspaceIn } from '@/lib/workspaces/start-workspace'
import { suggestSlug } from '@/lib/workspaces/suggest-slug'
import { createFirstAdmin } from './create-first-admin'
import { emailSchema, newPasswordSchema } from './credentials'
import { hashPassword } from './passwords'
import { SETUP_LINK_PROBLEMS, setupLinkState } from './setup-link'

export const completeSetupSchema = z.strictObject({
  token: z.string(),
  name: nameSchema,
  email: emailSchema,
  password: newPasswordSchema,
  siteName: nameSchema,
  timeZone: createWorkspaceSchema.shape.timeZone,
})

export type CompleteSetupInput = z.output<typeof completeSetupSchema>

/** Spends a set-up link on the first site administrator and their workspace, all or nothing. */
export async function completeSetup(
  runtime: Runtime,
  input: CompleteSetupInput,
): Promise<Workspace & { admin: Principal }> {
  const { token, name, email, password, siteName, timeZone } = input
  const state = await setupLinkState(runtime, token)
  if (state !== 'open') throw new Refusal('FORBIDDEN', SETUP_LINK_PROBLEMS[state])

  const passwordHash = await hashPassword(password)
  return runtime.db.transaction(async (tx) => {
    const admin = await createFirstAdmin(tx, { name, email, passwordHash })
    if (!admin) throw new Refusal('FORBIDDEN', SETUP_LINK_PROBLEMS.used)
    const site = { slug: suggestSlug(siteName) || 'site', name: siteName, timeZone }
    return { ...(await startWorkspaceIn(tx, admin, site)), admin }
  })
}
