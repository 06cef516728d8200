import type { Principal } from '@/lib/identity/access/actor'

export function principalOf({ id, name, isSiteAdmin }: { id: string; name: string; isSiteAdmin: boolean }): Principal {
  return { actor: { type: 'user', id, name, userId: id }, isSiteAdmin, confinedTo: null }
}
