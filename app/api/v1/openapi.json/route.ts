import { describeApi } from '@/lib/api/rest/openapi'
import { getRuntime } from '@/lib/platform/runtime'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const { settings } = await getRuntime()
  return Response.json(describeApi(settings.url), { headers: { 'Access-Control-Allow-Origin': '*' } })
}
