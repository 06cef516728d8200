import { serveShare } from '@/app/share/serve-share'

interface Route {
  params: Promise<{ secret: string; path?: string[] }>
}

export async function GET(request: Request, { params }: Route): Promise<Response> {
  const { secret, path = [] } = await params
  return serveShare(request, secret, path)
}
