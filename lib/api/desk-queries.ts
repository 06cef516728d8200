import { z } from 'zod'
import { documentIdSchema, getDocument } from '@/lib/content/documents/get-document'
import { listDocuments, listDocumentsSchema } from '@/lib/content/documents/list-documents'
import { listVersions, listVersionsSchema } from '@/lib/content/documents/versions'
import { listCollectionSizes } from '@/lib/editing/collections/list-collection-sizes'
import { previewCollectionUpdate, updateCollectionSchema } from '@/lib/editing/collections/update-collection'
import { getStanding } from '@/lib/editing/documents/get-standing'
import { getVersionPair, versionPairSchema } from '@/lib/editing/documents/get-version-pair'
import { listSets } from '@/lib/editing/documents/list-sets'
import { getServerStatus } from '@/lib/editing/workspaces/get-server-status'
import { listLocaleUsage } from '@/lib/editing/workspaces/list-locale-usage'
import { getNoticeChoices } from '@/lib/events/notices/choices'
import { getWarningStatus } from '@/lib/events/notices/get-warning-status'
import { listNotices, listNoticesSchema } from '@/lib/events/notices/list-notices'
import { webhookIdSchema } from '@/lib/events/webhooks/find-webhook'
import {
  browseDeliveries,
  deliverySchema,
  getDelivery,
  listDeliveriesSchema,
} from '@/lib/events/webhooks/list-deliveries'
import { getWebhook, listWebhooks } from '@/lib/events/webhooks/list-webhooks'
import type { Context } from '@/lib/identity/access/context'
import { listTokens } from '@/lib/identity/accounts/list-tokens'
import { browseAudit } from '@/lib/identity/audit/browse-audit'
import { listActors } from '@/lib/identity/audit/list-actors'
import { listAuditSchema } from '@/lib/identity/audit/list-audit'
import { listTrusts } from '@/lib/identity/ci/list-trusts'
import { listInvitations } from '@/lib/identity/team/invitations'
import { listMembers } from '@/lib/identity/team/members'
import { listPeopleSchema } from '@/lib/identity/team/people'
import { listRoles } from '@/lib/identity/team/roles'
import { listUsers } from '@/lib/identity/team/users'
import { getFeed } from '@/lib/planning/feed-address'
import { getCalendar, getCalendarSchema, listDay, listDaySchema } from '@/lib/planning/get-calendar'
import { deliverableIdSchema, getDeliverable } from '@/lib/planning/list-deliverables'
import { listOwners } from '@/lib/planning/owners'
import { pagingSchema } from '@/lib/platform/paging'
import {
  deploymentIdSchema,
  getDeployment,
  lastDeployment,
  listDeployments,
  listDeploymentsSchema,
} from '@/lib/publishing/deployments/deployments'
import { listDeploymentPages, listDeploymentPagesSchema } from '@/lib/publishing/deployments/list-deployment-pages'
import { previewRevert, previewRevertSchema } from '@/lib/publishing/deployments/preview-revert'
import { getSlot, getSlotSchema } from '@/lib/publishing/schedules/get-slot'
import { listSchedules, listSchedulesSchema } from '@/lib/publishing/schedules/list-schedules'
import { listSlots, listSlotsSchema } from '@/lib/publishing/schedules/list-slots'
import { summarizeQueue } from '@/lib/publishing/schedules/summarize-queue'
import { getBuildLog } from '@/lib/publishing/sites/get-build-log'
import { listShareLinks } from '@/lib/reading/preview/list-share-links'
import { getSamples } from '@/lib/transfer/samples/get-samples'
import { deskQuery, type DeskQuery } from './desk-query'
import { deskStatus } from './desk-status'
import { pageOf } from './page-of'

const nothing = z.strictObject({})

/** All that the screens read, by name. Each is served at /api/desk/{ws}/{name}; components import only the types. */
const QUERIES = {
  status: deskQuery(nothing, deskStatus),
  audit: deskQuery(listAuditSchema, browseAudit),
  auditActors: deskQuery(nothing, listActors),
  collectionSizes: deskQuery(nothing, listCollectionSizes),
  collectionUpdate: deskQuery(updateCollectionSchema, previewCollectionUpdate),
  localeUsage: deskQuery(nothing, listLocaleUsage),
  serverStatus: deskQuery(nothing, getServerStatus),
  warningStatus: deskQuery(nothing, getWarningStatus),
  notices: deskQuery(listNoticesSchema, listNotices),
  noticeChoices: deskQuery(nothing, getNoticeChoices),
  tokens: deskQuery(pagingSchema, async (ctx, { limit = 50, cursor }) =>
    pageOf(await listTokens(ctx), { limit, cursor }),
  ),
  trusts: deskQuery(nothing, (ctx) => listTrusts(ctx)),
  webhooks: deskQuery(nothing, listWebhooks),
  webhook: deskQuery(webhookIdSchema, getWebhook),
  deliveries: deskQuery(listDeliveriesSchema, browseDeliveries),
  delivery: deskQuery(deliverySchema, getDelivery),
  document: deskQuery(documentIdSchema, getDocument),
  standing: deskQuery(documentIdSchema, getStanding),
  versions: deskQuery(listVersionsSchema, listVersions),
  versionPair: deskQuery(versionPairSchema, getVersionPair),
  slots: deskQuery(listSlotsSchema, listSlots),
  slot: deskQuery(getSlotSchema, getSlot),
  members: deskQuery(listPeopleSchema, async (ctx, input) => pageOf(await listMembers(ctx, input), input)),
  invitations: deskQuery(nothing, listInvitations),
  roles: deskQuery(nothing, listRoles),
  users: deskQuery(listPeopleSchema, async (ctx, input) => pageOf(await listUsers(ctx, ctx, input), input)),
  documents: deskQuery(listDocumentsSchema, listDocuments),
  shareLinks: deskQuery(documentIdSchema, listShareLinks),
  samples: deskQuery(nothing, getSamples),
  sets: deskQuery(nothing, listSets),
  schedules: deskQuery(listSchedulesSchema, listSchedules),
  calendar: deskQuery(getCalendarSchema, getCalendar),
  calendarDay: deskQuery(listDaySchema, listDay),
  calendarFeed: deskQuery(nothing, getFeed),
  deliverable: deskQuery(deliverableIdSchema, getDeliverable),
  owners: deskQuery(nothing, listOwners),
  queueSummary: deskQuery(nothing, summarizeQueue),
  deployments: deskQuery(listDeploymentsSchema, listDeployments),
  lastDeployment: deskQuery(nothing, lastDeployment),
  buildLog: deskQuery(deploymentIdSchema, getBuildLog),
  deployment: deskQuery(deploymentIdSchema, getDeployment),
  revert: deskQuery(previewRevertSchema, previewRevert),
  deploymentPages: deskQuery(listDeploymentPagesSchema, listDeploymentPages),
}

export const QUERY_NAMES: readonly string[] = Object.keys(QUERIES)

export type QueryName = keyof typeof QUERIES
export type QueryInput<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]['run']>[1]
export type QueryData<Name extends QueryName> = Awaited<ReturnType<(typeof QUERIES)[Name]['run']>>

/** A query's answer from the server's render, with the input that it answers. */
export interface Preloaded<Name extends QueryName> {
  input: QueryInput<Name>
  data: QueryData<Name>
}

export function isQueryName(name: string): name is QueryName {
  return QUERY_NAMES.includes(name)
}

export function runQuery<Name extends QueryName>(ctx: Context, name: Name, input: unknown): Promise<QueryData<Name>> {
  return (QUERIES[name] as DeskQuery<unknown, QueryData<Name>>).run(ctx, input)
}
