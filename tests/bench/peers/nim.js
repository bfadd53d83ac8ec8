// The rules for all the servers that Marienbad is compared with: rows of 1, 3, 5 and 7, and the last item loses.

export const start = () => [1, 3, 5, 7];
export const isOver = (rows) => rows.every((size) => size === 0);
export const isLegal = (rows, row, take) =>
  Number.isInteger(row) && Number.isInteger(take) && take >= 1 && take <= rows[row];
export const turnOf = ({ game, ply }) => (game - 1 + ply) % 2;
export const announce = (port) => console.log(`listening on http://127.0.0.1:${port}`);
/** The options for `Bun.serve`, if the benchmark has given this server a certificate. */
export const tlsFiles = (open) =>
  process.env.TLS_CERT && { cert: open(process.env.TLS_CERT), key: open(process.env.TLS_KEY) };
