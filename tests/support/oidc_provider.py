"""An OpenID Connect provider on loopback. Authlib's server checks the client, the code and PKCE."""

import json
import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp import web
from authlib.oauth2 import AuthorizationServer, OAuth2Request
from authlib.oauth2.rfc6749 import AuthorizationCodeGrant, ClientMixin
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload
from authlib.oauth2.rfc6750 import BearerTokenGenerator
from authlib.oauth2.rfc7636 import CodeChallenge
from authlib.oidc.core import AuthorizationCodeMixin, OpenIDCode, UserInfo
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey
from joserfc.jws import JWSRegistry

CLIENT_ID, CLIENT_SECRET = "waypost", "s3cr3t: with+signs"
KEYS = KeySet([RSAKey.generate_key(2048, auto_kid=True)])


@dataclass
class _Client(ClientMixin):
    auth_method: str

    def get_client_id(self):
        return CLIENT_ID

    def get_allowed_scope(self, scope):
        return scope

    def check_redirect_uri(self, redirect_uri):
        return urlsplit(redirect_uri).path == "/api/auth/sso/callback"

    def check_client_secret(self, client_secret):
        return client_secret == CLIENT_SECRET

    def check_endpoint_auth_method(self, method, endpoint):
        return method == self.auth_method

    def check_response_type(self, response_type):
        return response_type == "code"

    def check_grant_type(self, grant_type):
        return grant_type == "authorization_code"


class _Code(AuthorizationCodeMixin):
    def __init__(self, code, request):
        self.code, self.user, self.parameters = code, request.user, request.payload.data
        self.code_challenge = self.parameters["code_challenge"]
        self.code_challenge_method = self.parameters["code_challenge_method"]

    def get_redirect_uri(self):
        return self.parameters["redirect_uri"]

    def get_scope(self):
        return self.parameters["scope"]

    def get_nonce(self):
        return self.parameters["nonce"]

    def get_auth_time(self):
        return None

    def get_acr(self):
        return None

    def get_amr(self):
        return None


class _Grant(AuthorizationCodeGrant):
    TOKEN_ENDPOINT_AUTH_METHODS = ["client_secret_basic", "client_secret_post", "none"]

    def save_authorization_code(self, code, request):
        self.server.codes[code] = _Code(code, request)

    def query_authorization_code(self, code, client):
        return self.server.codes.get(code)

    def delete_authorization_code(self, authorization_code):
        del self.server.codes[authorization_code.code]

    def authenticate_user(self, authorization_code):
        return authorization_code.user


class _IdTokens(OpenIDCode):
    def exists_nonce(self, nonce, request):
        return False

    def get_client_claims(self, client):
        return {"iss": self.server.url, "aud": [CLIENT_ID]} | self.server.claims

    def encode_id_token(self, token, request):
        id_token = jwt.decode(super().encode_id_token(token, request), KEYS)
        header = id_token.header | self.server.header
        registry = JWSRegistry(strict_check_header=False)
        return jwt.encode(header, id_token.claims, KEYS, registry=registry)

    def generate_user_info(self, user, scope, claims=None):
        return UserInfo({"sub": user["sub"]} if self.server.omits_email_claim else user)


class _Request(OAuth2Request):
    args = form = property(lambda self: self.payload.data)


class Provider(AuthorizationServer):
    """A test signs a user in by posting the user's claims to the authorization URL."""

    def __init__(self):
        super().__init__()
        self.codes, self.users_by_token = {}, {}
        self.auth_method = "client_secret_basic"
        self.published_keys = KEYS
        # Overrides for the ID token's claims and its JOSE header.
        self.claims = {}
        self.header = {}
        # If True, the ID token omits the email, which only the userinfo endpoint then returns.
        self.omits_email_claim = False
        self.register_grant(_Grant, [_IdTokens(require_nonce=True), CodeChallenge()])
        token_generator = BearerTokenGenerator(lambda **_: secrets.token_hex())
        self.register_token_generator("default", token_generator)

    def query_client(self, client_id):
        return _Client(self.auth_method) if client_id == CLIENT_ID else None

    def resolve_jwks(self):
        return KEYS

    def save_token(self, token, request):
        self.users_by_token[f"Bearer {token['access_token']}"] = request.user

    def send_signal(self, name, *arguments, **keys):
        pass

    def create_oauth2_request(self, request):
        return request

    def handle_response(self, status, body, headers):
        return web.Response(text=json.dumps(body), status=status, headers=dict(headers))

    async def handle_request(self, request):
        oauth_request = _Request(request.method, str(request.url), headers=request.headers)
        match request.path:
            case "/authorize":
                oauth_request.payload = BasicOAuth2Payload(dict(request.query))
                user = await request.json()
                grant = self.get_authorization_grant(oauth_request)
                return self.create_authorization_response(oauth_request, user, grant)
            case "/token":
                oauth_request.payload = BasicOAuth2Payload(dict(await request.post()))
                return self.create_token_response(oauth_request)
            case "/jwks":
                return web.json_response(self.published_keys.as_dict(private=False))
            case "/userinfo":
                return web.json_response(self.users_by_token[request.headers["Authorization"]])
            case "/.well-known/openid-configuration":
                return web.json_response(
                    {
                        "issuer": self.url,
                        "authorization_endpoint": f"{self.url}/authorize",
                        "token_endpoint": f"{self.url}/token",
                        "jwks_uri": f"{self.url}/jwks",
                        "userinfo_endpoint": f"{self.url}/userinfo",
                        "token_endpoint_auth_methods_supported": [self.auth_method],
                    }
                )
        raise web.HTTPNotFound

    @asynccontextmanager
    async def run_server(self):
        runner = web.ServerRunner(web.Server(self.handle_request), shutdown_timeout=0.01)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()
