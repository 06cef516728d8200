import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'

/** The ids of the sets with these names, making any that is new. */
export async function ensureSets(
  tx: Queryable,
  ctx: Context,
  given: (string | null | undefined)[],
): Promise<Map<string | null | undefined, string>> {
  const names = [...new Set(given)].filter((name) => typeof name === 'string').sort()
  if (names.length === 0) return new Map()
  const workspaceId = ctx.workspace.id
  await tx.documentSet.createMany({ data: names.map((name) => ({ workspaceId, name })), skipDuplicates: true })
  const sets = await tx.documentSet.findMany({ where: { workspaceId, name: { in: names } } })
  return new Map(sets.map(({ name, id }) => [name, id]))
}
