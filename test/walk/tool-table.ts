import { changed, like, rule, type Rule } from './rule'

const confirm = true
const confirmed = changed(['dryRun'], { confirm })

/** The MCP server's tools. Those that would only preview are confirmed. */
export const TOOL_TABLE: Record<string, Rule> = {
  describe_workspace: like('GET ~'),
  find_pages: like('GET ~/documents', changed(['collection'])),
  read_page: like('GET @'),
  create_page: like('POST ~/documents', changed(['locales'], { title: 'Hello', body: 'Text.' })),
  edit_page: like('PUT @', changed(['locales'], { title: 'Hello', confirm })),
  preview_site: like('GET ~/preview/pages'),
  preview_page: like('GET ~/preview/page'),
  share_page: like('POST @/share-links', confirmed),
  list_share_links: like('GET @/share-links'),
  revoke_share_link: like('DELETE @/share-links/{linkId}'),
  list_scheduled: like('GET ~/schedules'),
  list_needs_attention: like('GET ~/schedules', changed(['state'])),
  show_diff: like('GET @/schedule'),
  list_deployments: like('GET ~/deployments'),
  schedule_pages_by_id: like('POST ~/schedules/bulk', confirmed),
  schedule_pages_by_source_id: rule('publishers', async ({ desk, publishAt }) => {
    const { id, versionId } = await desk.draft({ sourceId: 'abc123' })
    return { sourceIds: ['abc123'], expectedVersions: { [id]: versionId }, publishAt, confirm }
  }),
  confirm_schedules: like('POST ~/schedules/confirm', confirmed),
  cancel_schedules: like('POST ~/schedules/cancel', confirmed),
  schedule_takedown: like('PUT @/unpublish-schedule', confirmed),
  correct_live_page: like('POST @/corrections', changed(['locales'], { body: 'Put right.', confirm })),
  revert_deployment: like('POST ~/deployments/{deploymentId}/revert', confirmed),
  list_notices: like('GET ~/notices'),
  mark_notices: like('POST ~/notices/mark', (input) => ({ ...input, ids: [crypto.randomUUID()] })),
}
