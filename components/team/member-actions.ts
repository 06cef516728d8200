import type { Action } from '@/components/data/failure'
import type { IssuedLink } from '@/lib/identity/team/one-time-links'

export interface MemberActions {
  assignRole: Action<{ memberId: string; roleId: string }, unknown>
  remove: Action<{ memberId: string }, unknown>
  resetLink: Action<{ memberId: string }, IssuedLink>
  invite: Action<{ email: string; roleId: string }, IssuedLink & { email: string }>
  revoke: Action<{ invitationId: string }, unknown>
}
