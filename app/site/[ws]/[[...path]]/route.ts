// The hosted site is a route handler, because a React page can set no ETag and always ships scripts.
export { answerReader as GET } from '@/app/readers/answers'
