# WebRTC only. Port 8889 takes offers from anyone who reaches it, so only the nodes may.
rtsp: false
rtmp: false
hls: false
srt: false
webrtcAddress: :8889

# The picture itself, by UDP, or by TCP where a network blocks that.
webrtcLocalUDPAddress: :8189
webrtcLocalTCPAddress: :8189

# A container's own addresses are of no use to a viewer. MTX_WEBRTCADDITIONALHOSTS gives the public one.
webrtcIPsFromInterfaces: false

paths:
  all_others:
