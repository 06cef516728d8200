import { siteAssets } from '@/app/site/assets'

// Every file is written out by the build, so a deployed function needs neither node_modules nor the source.
export const dynamic = 'force-static'
export const dynamicParams = false

export function generateStaticParams(): { file: string }[] {
  return [...siteAssets(process.cwd()).keys()].map((file) => ({ file }))
}

export async function GET(_: Request, { params }: { params: Promise<{ file: string }> }): Promise<Response> {
  const asset = siteAssets(process.cwd()).get((await params).file)
  return new Response(await asset?.render(), { status: asset ? 200 : 404, headers: asset?.headers })
}
