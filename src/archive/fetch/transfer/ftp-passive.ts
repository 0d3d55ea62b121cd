// Opens data connections, always to the host of the control connection.
import { type Client, enterPassiveModeIPv6, type FTPContext, type FTPResponse } from 'basic-ftp'
import { connectForPassiveTransfer, parsePasvResponse } from 'basic-ftp/dist/transfer.js'

/** Only the port of the reply counts. Behind NAT its host is a private one, and a hostile server could name any. */
async function enterPassiveMode(ftp: FTPContext): Promise<FTPResponse> {
  const host = ftp.socket.remoteAddress as string
  const reply = await ftp.request('PASV')
  await connectForPassiveTransfer(host, parsePasvResponse(reply.message).port, ftp)
  return reply
}

/** EPSV until it fails, and PASV from then on. The library's own PASV refuses a reply that names another host. */
export function dialControlHost(client: Client): void {
  client.prepareTransfer = (ftp) =>
    enterPassiveModeIPv6(ftp).catch((error) => {
      if (ftp.closed) throw error
      client.prepareTransfer = enterPassiveMode
      return enterPassiveMode(ftp)
    })
}
