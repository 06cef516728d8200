import { serveShare } from '@/app/share/serve-share'

export async function GET(request: Request, { params }: { params: Promise<{ secret: string }> }): Promise<Response> {
  return serveShare(request, (await params).secret)
}
