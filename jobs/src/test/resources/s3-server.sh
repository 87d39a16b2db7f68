#!/bin/sh
# Serves S3 on loopback with Ceph's gateway, over one monitor and one store in memory, until it is
# killed. The user "audit" may use nothing but the prefix audits/one/ of the bucket "bucket".
#   s3-server.sh FOLDER MONITOR_PORT S3_PORT
set -eu
cd "$1"
export CEPH_CONF="$PWD/ceph.conf"
id=$(cat /proc/sys/kernel/random/uuid)
cat >ceph.conf <<END
[global]
fsid = $id
mon host = [v2:127.0.0.1:$2]
public addr = 127.0.0.1
cluster addr = 127.0.0.1
ms bind msgr1 = false
auth cluster required = none
auth service required = none
auth client required = none
ms mon client mode = crc
osd objectstore = memstore
osd pool default size = 1
osd pool default pg num = 8
osd crush chooseleaf type = 0
mon data avail crit = 1
run dir = $PWD
admin socket =
log file = $PWD/\$name.log
mon cluster log to file = false
mon data = $PWD/mon
osd data = $PWD/osd
rgw data = $PWD/rgw
rgw frontends = beast ssl_endpoint=127.0.0.1:$3 ssl_certificate=$PWD/cert.pem ssl_private_key=$PWD/key.pem
END
mkdir mon osd rgw
# Without TLS, Amazon's client signs each chunk, and Ceph 16 refuses that for an empty object.
openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=127.0.0.1 \
  -addext subjectAltName=IP:127.0.0.1
keytool -importcert -noprompt -file cert.pem -keystore trust.jks -storetype jks -storepass unused
monmaptool --create --fsid "$id" --addv a "[v2:127.0.0.1:$2]" monmap
ceph-mon --mkfs -i a --monmap monmap
ceph-mon -f -i a --public-addr "v2:127.0.0.1:$2" &
ceph osd create
ceph-osd --mkfs -i 0 --no-mon-config
ceph-osd -f -i 0 &
for user in owner audit; do
  radosgw-admin user create --uid $user --display-name $user --access-key $user --secret-key $user-secret
done
radosgw -f --no-mon-config &
s3() {
  s3cmd -c /dev/null --ca-certs cert.pem --host "127.0.0.1:$port" --host-bucket "127.0.0.1:$port" \
    --access_key owner --secret_key owner-secret "$@"
}
port=$3
tries=30
until s3 mb s3://bucket; do
  [ $((tries -= 1)) -gt 0 ]
  sleep 1
done
cat >policy.json <<'END'
{"Version": "2012-10-17", "Statement": [
  {"Effect": "Allow", "Principal": {"AWS": ["arn:aws:iam:::user/audit"]}, "Action": "s3:*",
   "Resource": ["arn:aws:s3:::bucket/audits/one/*"]},
  {"Effect": "Allow", "Principal": {"AWS": ["arn:aws:iam:::user/audit"]}, "Action": "s3:ListBucket",
   "Resource": ["arn:aws:s3:::bucket"]}]}
END
s3 setpolicy policy.json s3://bucket
echo "S3 is ready"
wait
