"""Tokens of each kind, against the runtime's checkers and a loopback issuer."""

import asyncio
import base64
import re
import time
from contextlib import asynccontextmanager

import httpx2
import jwt
import pytest
import yaml
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa

from mcpgen.runtime.server.auth import BadToken
from mcpgen.runtime.server.auth_introspection import Introspection
from mcpgen.runtime.server.auth_issuer import fetch_json
from mcpgen.runtime.server.auth_jwt import Jwt
from mcpgen.runtime.server.refusal import Refusal
from tests.production.issuer import AUDIENCE, RSA_KEY, Issuer
from tests.sample_specs import plan_of
from tests.support import ROOT

URL = "https://mcp.example.com/mcp"
ENTRA = {"iss": "https://login.microsoftonline.com/t1/v2.0", "aud": "api1", "tid": "t1"}
KEYCLOAK = {"iss": "https://sso.example.com/realms/acme", "aud": [URL, "account"]}
AUTH0 = {
    "iss": "https://acme.eu.auth0.com/",
    "aud": [URL, "https://acme.test/userinfo"],
}
OKTA = {"iss": "https://acme.okta.com/oauth2/default", "aud": URL}
COGNITO = {
    "iss": "https://cognito-idp.eu-west-1.amazonaws.com/pool1",
    "client_id": "app1",
}
# By the heading of its block in the docs: a token's claims, and its scopes or None.
PROVIDERS = {
    "Microsoft Entra ID": [
        (ENTRA | {"scp": "desk.read", "preferred_username": "ana"}, {"desk.read"}),
        (ENTRA | {"roles": ["desk.read"], "azp": "robot"}, {"desk.read"}),
        (ENTRA | {"roles": ["desk.read"], "preferred_username": "ana"}, None),
    ],
    "Keycloak": [
        (
            KEYCLOAK
            | {"typ": "Bearer", "nonce": "n", "scope": "desk.read"}
            | {"realm_access": {"roles": ["support-lead"]}},
            {"desk.read", "support-lead"},
        ),
        (KEYCLOAK | {"typ": "ID"}, None),
        (KEYCLOAK | {"typ": "Offline", "scope": "desk.read"}, None),
        (KEYCLOAK | {"events": {"backchannel-logout": {}}}, None),
    ],
    "Auth0": [
        (AUTH0 | {"scope": "openid", "permissions": ["a"]}, {"openid", "a"}),
        (AUTH0 | {"nonce": "n"}, None),
    ],
    "Okta": [
        (OKTA | {"scp": ["desk.read"], "cid": "app1"}, {"desk.read"}),
        (OKTA | {"at_hash": "h"}, None),
    ],
    "Amazon Cognito": [
        (
            COGNITO
            | {"token_use": "access", "scope": f"{URL}/desk.read other/desk.write"}
            | {"cognito:groups": ["staff"]},
            {"desk.read", "other/desk.write", "staff"},
        ),
        (COGNITO | {"token_use": "id"}, None),
    ],
}


@asynccontextmanager
async def opened(checker):
    checker.configure()
    async with httpx2.AsyncClient() as client, checker.open(client):
        yield checker.verify


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_each_providers_block_takes_its_access_tokens_and_no_others(
    provider, issuer, tmp_path, monkeypatch
):
    page = (ROOT / "docs" / "access.md").read_text("utf-8")
    block = re.search(rf"### {provider}\n\n```yaml\n(.*?)```", page, re.DOTALL)[1]
    options = plan_of(tmp_path, yaml.safe_load(block)).spec.auth["jwt"]
    env = {"TENANT_ID": "t1", "API_CLIENT_ID": "api1"}
    for name, value in (
        env | {"USER_POOL_ID": "pool1", "APP_CLIENT_ID": "app1"}
    ).items():
        monkeypatch.setenv(name, value)
    # With the keys on loopback, the provider itself is never asked.
    async with opened(Jwt(**options, jwks_url=issuer.env["JWKS_URL"])) as verify:
        for claims, scopes in PROVIDERS[provider]:
            token = issuer.token(**{"scope": None, "aud": None} | claims)
            if scopes:
                assert (await verify(token)).scopes == scopes
            else:
                with pytest.raises(BadToken, match="not an access token"):
                    await verify(token)
    assert issuer.fetches == 1


@pytest.mark.parametrize(
    ("path", "metadata"),
    [
        ("/", "/.well-known/openid-configuration"),
        ("/realms/a", "/realms/a/.well-known/openid-configuration"),
        ("/realms/a", "/.well-known/oauth-authorization-server/realms/a"),
    ],
)
async def test_the_issuers_metadata_gives_its_keys(path, metadata, issuer):
    issuer.url, issuer.metadata_path = issuer.origin + path, metadata
    async with opened(Jwt(issuer=issuer.url, audience=AUDIENCE)) as verify:
        assert (await verify(issuer.token(sub=7))).subject == "7"


async def test_metadata_for_another_issuer_is_not_believed(issuer, caplog):
    async with opened(Jwt(issuer=f"{issuer.url}/", audience=AUDIENCE)) as verify:
        with pytest.raises(Refusal):
            await verify(issuer.token(iss=f"{issuer.url}/"))
    assert f"names the issuer '{issuer.url}'" in caplog.text


async def test_of_several_issuers_none_can_sign_for_another(issuer):
    with Issuer() as second:
        key = rsa.generate_private_key(65537, 2048)
        second.publish("first", key, "RS256")
        issuers = [issuer.url, second.url, "${NO_THIRD_ISSUER:-}"]
        checker = Jwt(issuer=issuers, audience=["other", AUDIENCE])
        assert not checker.unset_variables()
        async with opened(checker) as verify:
            await verify(issuer.token())
            await verify(second.token(key=key, aud="other"))
            with pytest.raises(BadToken, match="No key of the issuer"):
                await verify(second.token(key=RSA_KEY))
        second.shutdown()


@pytest.mark.parametrize("published_as", ["EdDSA", "Ed25519"])
async def test_keys_behind_a_redirect_and_named_after_their_curve(published_as, issuer):
    key, signer = ed25519.Ed25519PrivateKey.generate(), jwt.PyJWS()
    signer.register_algorithm("Ed25519", jwt.algorithms.OKPAlgorithm())
    issuer.publish("ed", key, "EdDSA")
    issuer.keys[0]["alg"] = published_as
    claims = jwt.utils.base64url_decode(issuer.token().split(".")[1])
    checker = Jwt(issuer=issuer.url, audience=AUDIENCE, jwks_url=f"{issuer.url}/moved")
    async with opened(checker) as verify:
        for algorithm in ("EdDSA", "Ed25519"):
            assert (
                await verify(signer.encode(claims, key, algorithm))
            ).subject == "cleo"


async def test_no_redirect_leads_from_https_to_plain_http():
    moved = httpx2.MockTransport(
        lambda _: httpx2.Response(302, headers={"Location": "http://sso.test/keys"})
    )
    async with httpx2.AsyncClient(transport=moved) as client:
        with pytest.raises(ValueError, match="not HTTPS"):
            await fetch_json(client, "https://sso.test/keys")


def introspection(issuer, **options):
    client = {"client_id": "desk:1", "client_secret": "s+3"}
    return Introspection(issuer=issuer.url, audience=AUDIENCE, **client, **options)


async def test_an_opaque_token_is_looked_up_once_and_cached(issuer):
    issuer.opaque["t"] = issuer.claims(active=True, iss=None, exp=None)
    async with opened(introspection(issuer)) as verify:
        callers = await asyncio.gather(*(verify("t") for _ in range(10)))
        issuer.down = True
        assert await verify("t") == callers[0]
    assert callers[0].scopes == {"read", "fire"}
    assert issuer.lookups == [f"Basic {base64.b64encode(b'desk%3A1:s%2B3').decode()}"]


async def test_introspection_fails_closed(issuer):
    good = issuer.claims(active=True)
    async with opened(introspection(issuer, cache_seconds=0)) as verify:
        for change in (
            *({"active": False}, {"active": "false"}, {"exp": time.time() - 1}),
            *({"aud": "other"}, {"aud": None}, {"iss": "https://other.test"}),
            *({"token_type": "refresh_token"}, {"token_type": "DPoP"}),
        ):
            issuer.opaque["t"] = good
            await verify("t")
            issuer.opaque["t"] = good | change
            with pytest.raises(BadToken):
                await verify("t")
        for issuer.down, issuer.opaque["t"] in ((True, good), (False, [good])):
            with pytest.raises(Refusal) as refused:
                await verify("t")
            assert refused.value.status == 503
