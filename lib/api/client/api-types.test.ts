import { compile } from 'json-schema-to-typescript'
import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { describeApi } from '@/lib/api/rest/openapi'

const FILE = 'lib/api/client/api-types.ts'
const BANNER = '// Generated from the OpenAPI document. To update it: npm test -- unit api-types --update'

/** The calls whose input the SDK names, and the objects that it gives. */
const CALLS = [
  ...['listPreviewPages', 'createShareLink', 'listShareLinks'],
  ...['listNotices', 'markNotices', 'chooseNotices'],
  ...['listDocuments', 'createDocument', 'saveDocument', 'changeStatus', 'listVersions'],
  ...['schedulePublish', 'confirmSchedule', 'cancelSchedule', 'listSchedules', 'scheduleMany', 'reviewSelection'],
  ...['requestPublish', 'scheduleUnpublish', 'approveTakedown', 'correctLive', 'approveCorrection', 'revertDeployment'],
  ...['listDeployments', 'listDeploymentPages', 'listLivePages', 'getLivePage'],
  ...['createWebhook', 'updateWebhook', 'listDeliveries'],
  'importFile',
]
const OBJECTS = [
  ...['Outlook', 'PageSummary', 'ShareLink', 'NewShareLink'],
  ...['Notice', 'NoticeChoices'],
  ...['Actor', 'Failure', 'LocaleContent', 'Omission', 'Document', 'DocumentSummary', 'Version', 'VersionSummary'],
  ...['Schedule', 'BulkItem', 'BulkResult', 'Review', 'Deployment', 'DeploymentPage', 'LivePage'],
  ...['WebhookEvent', 'Webhook', 'WebhookWithSecret', 'Delivery', 'DeliveryWithBody'],
  ...['Revert', 'RevertItem'],
  ...['Approval', 'Pause', 'Resumed'],
  ...['ImportResult', 'ImportItem', 'TableLayout'],
]

test("the SDK's types are those of the OpenAPI document", async () => {
  const { paths, components } = describeApi('http://localhost')
  const operations = Object.values(paths).flatMap((methods) => Object.values(methods))
  const inputs = CALLS.map((name) => {
    const { requestBody, parameters } = operations.find(({ operationId }) => operationId === name)!
    const query = Object.fromEntries(
      parameters.filter((each) => each.in === 'query').map(({ name, schema }) => [name, schema]),
    )
    const schema = Object.values(requestBody?.content ?? {})[0]?.schema ?? { type: 'object', properties: query }
    return [`${name[0]!.toUpperCase()}${name.slice(1)}Input`, schema]
  })
  const $defs = Object.fromEntries([...OBJECTS.map((name) => [name, components.schemas[name]]), ...inputs])
  const root = { $defs, anyOf: Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` })) }
  const withoutLimits = (key: string, value: unknown) => (['minItems', 'maxItems'].includes(key) ? undefined : value)
  const schema = JSON.parse(JSON.stringify(root, withoutLimits).replaceAll('#/components/schemas/', '#/$defs/'))

  const compiled = await compile(schema, 'Root', { bannerComment: '', additionalProperties: false, format: false })
  const types = compiled.replace(/^export type Root = .*$/m, '').replace(/\/\*\*\n \* (.*)\n \*\//g, '/** $1 */')
  const text = await format(`${BANNER}\n${types}`, { ...(await resolveConfig(FILE)), filepath: FILE })
  await expect(text).toMatchFileSnapshot('api-types.ts')
})
