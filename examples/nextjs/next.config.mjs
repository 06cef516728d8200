/** @type {import('next').NextConfig} */
const config = {
  // A page's HTML names its uploaded images by their path on the desk.
  rewrites: () => [{ source: '/site/_images/:file', destination: `${process.env.PRESSTIME_URL}/site/_images/:file` }],
}

export default config
