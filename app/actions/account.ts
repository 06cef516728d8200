'use server'

import { redirect } from 'next/navigation'
import { z } from 'zod'
import { currentPrincipal, signIn, signInAfterLink, signOut } from '@/app/auth'
import { requirePrincipal } from '@/app/desk'
import type { FormState } from '@/components/account/account-form'
import { completeSetup, completeSetupSchema } from '@/lib/editing/workspaces/complete-setup'
import { createStarterWorkspace, createWorkspaceSchema } from '@/lib/editing/workspaces/create-workspace'
import { principalOf, type Principal } from '@/lib/identity/access/actor'
import { enterWorkspace } from '@/lib/identity/access/context'
import { passwordSchema } from '@/lib/identity/accounts/credentials'
import { returnPath } from '@/lib/identity/accounts/return-path'
import { startSessionSchema } from '@/lib/identity/accounts/sessions'
import {
  acceptInvitation,
  acceptInvitationSchema,
  requireInvitation,
  signUp,
  signUpSchema,
} from '@/lib/identity/team/accept-invitation'
import { requirePerson } from '@/lib/identity/team/people'
import { resetPassword, resetPasswordSchema } from '@/lib/identity/team/set-password'
import { parseInput } from '@/lib/platform/parse'
import { getRuntime } from '@/lib/platform/runtime'
import { addSamples } from '@/lib/transfer/samples/add-samples'
import { settle } from './settle'

export async function signInAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const fields = fieldsOf(form)
    await signIn(parseInput(startSessionSchema, fields))
    redirect(returnPath(fields.next))
  })
}

export async function signOutAction(): Promise<void> {
  await signOut()
  redirect('/login')
}

export async function completeSetupAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const { samples, ...fields } = fieldsOf(form)
    const input = parseInput(completeSetupSchema, fields)
    const { slug, admin } = await completeSetup(await getRuntime(), input)
    await signInAfterLink(input)
    return openNewWorkspace(admin, slug, Boolean(samples))
  })
}

export async function startWorkspaceAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const principal = await requirePrincipal()
    const { samples, ...fields } = fieldsOf(form)
    const { slug } = await createStarterWorkspace(
      await getRuntime(),
      principal,
      parseInput(createWorkspaceSchema, fields),
    )
    return openNewWorkspace(principal, slug, Boolean(samples))
  })
}

async function openNewWorkspace(creator: Principal, slug: string, withSamples: boolean): Promise<never> {
  if (withSamples) await addSamples(await enterWorkspace(await getRuntime(), creator, slug))
  redirect(`/w/${slug}/documents`)
}

export async function signUpAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const input = parseInput(signUpSchema, fieldsOf(form))
    const { email, workspace } = await signUp(await getRuntime(), input)
    await signInAfterLink({ email, password: input.password })
    redirect(`/w/${workspace.slug}/documents`)
  })
}

/** Signs in to the invited account first, if the form holds a password. */
export async function acceptInvitationAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const runtime = await getRuntime()
    const schema = acceptInvitationSchema.extend({ password: passwordSchema.optional() })
    const { token, password } = parseInput(schema, fieldsOf(form))
    const { email, accountId } = await requireInvitation(runtime.db.client, token)
    let principal = await currentPrincipal()
    if (password !== undefined) {
      await signIn({ email, password })
      // This request still carries the old cookie.
      principal = principalOf(await requirePerson(runtime.db.client, accountId))
    }
    if (!principal) redirect(`/join?${new URLSearchParams({ token })}`)
    const { workspace } = await acceptInvitation(runtime, principal, { token })
    redirect(`/w/${workspace.slug}/documents`)
  })
}

export async function resetPasswordAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const input = parseInput(resetPasswordSchema, fieldsOf(form))
    const { email } = await resetPassword(await getRuntime(), input)
    await signInAfterLink({ email, password: input.password })
    redirect('/')
  })
}

/** Leaves out the fields that React adds to a form. */
function fieldsOf(form: unknown): Record<string, unknown> {
  return Object.fromEntries(
    [...parseInput(z.instanceof(FormData), form)].filter(([name]) => !name.startsWith('$ACTION')),
  )
}
