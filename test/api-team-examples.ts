import { expect } from 'vitest'
import { createRole } from '@/lib/identity/team/change-roles'
import { invite } from '@/lib/identity/team/invitations'
import type { Example } from './api-examples'
import type { Desk } from './desk'

/** A role that nobody has, an invitation to another, and a member to change. */
export async function teamParams({ admin, writer }: Desk) {
  const role = (name: string) => createRole(admin, { name, abilities: ['audit.read'] })
  const invitation = await invite(admin, { email: 'guest@example.com', roleId: (await role('Guest')).id })
  const roleId = (await role('Auditor')).id
  return { memberId: writer.actor.id, userId: writer.actor.id, roleId, invitationId: invitation.id }
}

export function teamExamples(params: Awaited<ReturnType<typeof teamParams>>): Record<string, Example> {
  const { memberId: id, roleId, invitationId } = params
  const link = (page: string) => ({
    url: expect.stringMatching(`/${page}\\?token=.{43}$`),
    expiresAt: expect.any(String),
  })
  const including = (item: object) => ({ items: expect.arrayContaining([expect.objectContaining(item)]) })
  const proofreader = { name: 'Proofreader', abilities: ['collections.news.read'] }
  const examples: Record<string, Omit<Example, 'unentitled'>> = {
    'GET /workspaces/{ws}/members': { query: { q: 'writer' }, answer: { items: [{ id, role: { name: 'Writer' } }] } },
    'PATCH /workspaces/{ws}/members/{memberId}': { body: { roleId }, answer: { id, role: { id: roleId } } },
    'DELETE /workspaces/{ws}/members/{memberId}': { answer: { id, revoked: { tokens: 0, links: 0 } } },
    'POST /workspaces/{ws}/members/{memberId}/reset-link': { status: 201, answer: link('reset-password') },
    'GET /workspaces/{ws}/invitations': { answer: { items: [{ id: invitationId, state: 'open' }], total: 1 } },
    'POST /workspaces/{ws}/invitations': {
      body: { email: 'new@example.com', roleId },
      status: 201,
      answer: link('join'),
    },
    'DELETE /workspaces/{ws}/invitations/{invitationId}': { answer: { id: invitationId, email: 'guest@example.com' } },
    'GET /workspaces/{ws}/roles': { answer: including({ name: 'Admin', admin: true, members: 1 }) },
    'POST /workspaces/{ws}/roles': { body: proofreader, status: 201, answer: proofreader },
    'PATCH /workspaces/{ws}/roles/{roleId}': { body: proofreader, answer: { id: roleId, ...proofreader } },
    'DELETE /workspaces/{ws}/roles/{roleId}': { answer: { id: roleId, name: 'Auditor' } },
    'GET /users': { query: { q: 'writer' }, answer: including({ id, isSiteAdmin: false }) },
    'PATCH /users/{userId}': {
      body: { name: 'Deputy', isSiteAdmin: true },
      answer: { name: 'Deputy', isSiteAdmin: true },
    },
    'DELETE /users/{userId}': { answer: { id, workspaces: [{ role: 'Writer' }] } },
    'POST /users/{userId}/reset-link': { status: 201, answer: link('reset-password') },
  }
  return Object.fromEntries(Object.entries(examples).map(([route, each]) => [route, { ...each, unentitled: 403 }]))
}
