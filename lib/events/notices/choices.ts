import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireSelf } from '@/lib/identity/team/own-account'
import { fragment, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { NOTICE_KINDS, type NoticeKind } from './kinds'
import { requireInbox } from './visible-notices'

const channelsSchema = z.strictObject({ inApp: z.boolean(), mail: z.boolean() })

export type Channels = z.output<typeof channelsSchema>

function byKind<Value>(valueOf: (kind: NoticeKind) => Value): Record<NoticeKind, Value> {
  return Object.fromEntries(NOTICE_KINDS.map((kind) => [kind, valueOf(kind)])) as Record<NoticeKind, Value>
}

const noticeChoicesSchema = z
  .object({
    kinds: z.object(byKind(() => channelsSchema)),
    sendsMail: z.boolean().describe('False while the operator has not set mail up'),
  })
  .meta({ id: 'NoticeChoices' })

export type NoticeChoices = z.output<typeof noticeChoicesSchema>

/** Every kind of notice is on, both ways, until its reader turns it off. */
export function choiceFor(choices: (Channels & { kind: NoticeKind })[], kind: NoticeKind): Channels {
  const { inApp = true, mail = true } = choices.find((choice) => choice.kind === kind) ?? {}
  return { inApp, mail }
}

export const getNoticeChoices = operation({
  output: noticeChoicesSchema,
  http: { method: 'GET', path: '/notices/choices', summary: "Get which notices the token's owner gets, and how" },
  desk: 'query',
  async run(ctx): Promise<NoticeChoices> {
    return readChoices(ctx.db.client, ctx, requireInbox(ctx))
  },
})

/** Changes what the actor gets in this workspace. A token with fewer abilities than its owner cannot silence their warnings. */
export const chooseNotices = operation({
  input: z.strictObject({
    kinds: z
      .strictObject(byKind(() => channelsSchema.partial().optional()))
      .describe('What is left out stays as it is'),
  }),
  output: noticeChoicesSchema,
  http: {
    method: 'PATCH',
    path: '/notices/choices',
    summary: "Change which notices the token's owner gets, and how",
    description: "It needs workspace.manage, like any change that a token makes to its owner's account.",
  },
  desk: 'action',
  run(ctx, { kinds }): Promise<NoticeChoices> {
    return ctx.db.transaction(async (tx) => {
      const userId = requireInbox(ctx)
      await requireSelf(tx, ctx)
      for (const kind of NOTICE_KINDS) {
        if (!kinds[kind]) continue
        const { inApp = null, mail = null } = kinds[kind]
        await tx.$executeRaw`
          INSERT INTO notice_choices AS chosen (workspace_id, user_id, kind, in_app, mail)
          VALUES (${ctx.workspace.id}::uuid, ${userId}::uuid, ${kind}::notice_kind, ${inApp ?? true}, ${mail ?? true})
          ON CONFLICT (user_id, workspace_id, kind) DO UPDATE
            SET in_app = coalesce(${inApp}::boolean, chosen.in_app), mail = coalesce(${mail}::boolean, chosen.mail)`
      }
      return readChoices(tx, ctx, userId)
    })
  },
})

async function readChoices(db: Queryable, { workspace, settings }: Context, userId: string): Promise<NoticeChoices> {
  const choices = await db.noticeChoice.findMany({ where: { workspaceId: workspace.id, userId } })
  return { kinds: byKind((kind) => choiceFor(choices, kind)), sendsMail: settings.mail !== undefined }
}

/** Whether the reader of the notice `n` gets notices of this kind by mail. */
export const wantsMail = fragment(
  (n, kind: Sql) => sql`NOT EXISTS (
  SELECT FROM notice_choices c
  WHERE (c.user_id, c.workspace_id, c.kind) = (${n}.user_id, ${n}.workspace_id, ${kind}) AND NOT c.mail)`,
)
