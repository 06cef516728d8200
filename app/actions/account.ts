'use server'

import { redirect } from 'next/navigation'
import { z } from 'zod'
import { signIn, signOut } from '@/app/auth'
import { requirePrincipal } from '@/app/require-principal'
import type { FormState } from '@/components/account/account-form'
import { enterWorkspace } from '@/lib/access/context'
import type { Principal } from '@/lib/access/actor'
import { completeSetup, completeSetupSchema } from '@/lib/accounts/complete-setup'
import { returnPath } from '@/lib/accounts/return-path'
import { startSessionSchema } from '@/lib/accounts/start-session'
import { parse } from '@/lib/core/parse'
import { getRuntime } from '@/lib/runtime/runtime'
import { addSamples } from '@/lib/samples/add-samples'
import { createWorkspaceSchema } from '@/lib/workspaces/create-workspace'
import { startWorkspace } from '@/lib/workspaces/start-workspace'
import { settle } from './action'

export async function signInAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const fields = fieldsOf(form)
    await signIn(parse(startSessionSchema, fields))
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
    const input = parse(completeSetupSchema, fields)
    const { slug, admin } = await completeSetup(await getRuntime(), input)
    await signIn(input)
    return openNewWorkspace(admin, slug, Boolean(samples))
  })
}

export async function startWorkspaceAction(_: FormState, form: FormData): Promise<FormState> {
  return settle(async () => {
    const principal = await requirePrincipal()
    const { samples, ...fields } = fieldsOf(form)
    const { slug } = await startWorkspace(await getRuntime(), principal, parse(createWorkspaceSchema, fields))
    return openNewWorkspace(principal, slug, Boolean(samples))
  })
}

async function openNewWorkspace(creator: Principal, slug: string, withSamples: boolean): Promise<never> {
  if (withSamples) await addSamples(await enterWorkspace(await getRuntime(), creator, slug))
  redirect(`/w/${slug}/documents`)
}

/** Leaves out the fields that React adds to a form. */
function fieldsOf(form: unknown): Record<string, unknown> {
  return Object.fromEntries([...parse(z.instanceof(FormData), form)].filter(([name]) => !name.startsWith('$ACTION')))
}
