import { describeApi } from '@/lib/api/openapi'
import { getRuntime } from '@/lib/runtime/runtime'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const { settings } = await getRuntime()
  return Response.json(describeApi(settings.url), { headers: { 'Access-Control-Allow-Origin': '*' } })
}
