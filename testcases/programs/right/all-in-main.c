/* Has no functions, flattens the line breaks of the prompts and leaves no space after a row.
 *
 * status: passed
 * reading: classic
 * compare: tokens
 * functions: other
 * marks: 100 to 100
 */
#include<stdio.h>
int main()
{
	int a[4][4],i,j,k,m,t,f=0;
	char s[100];
	printf("Enter grid: ");
	for(i=0;i<4;i++)
		scanf("%d %d %d %d",&a[i][0],&a[i][1],&a[i][2],&a[i][3]);
	printf("Enter directions:");
	scanf("%s",s);
	printf("Enter target:");
	scanf("%d",&t);
	for(m=0;s[m];m++)
	{
		int dr=s[m]=='U',dc=s[m]=='L';
		int merged[4][4]={{0}};
		for(i=0;i<4;i++)
			for(j=0;j<4;j++)
			{
				int r=i,c=j;
				k=a[i][j];
				if(k==0) continue;
				a[i][j]=0;
				while(r-dr>=0&&c-dc>=0&&a[r-dr][c-dc]==0){r-=dr;c-=dc;}
				if(r-dr>=0&&c-dc>=0&&a[r-dr][c-dc]==k&&!merged[r-dr][c-dc])
				{
					a[r-dr][c-dc]=2*k;
					merged[r-dr][c-dc]=1;
				}
				else a[r][c]=k;
			}
	}
	for(i=0;i<4;i++)
	{
		printf("%d %d %d %d\n",a[i][0],a[i][1],a[i][2],a[i][3]);
		for(j=0;j<4;j++) if(a[i][j]==t) f=1;
	}
	printf(f?"%d is formed.":"%d is not formed.",t);
}
